// The user's own folder of cached files. What is in it will be run, so it is used only while no one else can write there.
const fs = require("node:fs");
const { dirname, isAbsolute, join } = require("node:path");

const MOST_FILES = 8;
const WRITABLE_BY_OTHERS = 0o022;
/** Windows has no owners or modes to check, and keeps LOCALAPPDATA to its user. */
const isWindows = process.platform === "win32";

function folderPath() {
  const { LOCALAPPDATA, XDG_CACHE_HOME, HOME } = process.env;
  const bases = isWindows ? [LOCALAPPDATA] : [XDG_CACHE_HOME, HOME && join(HOME, ".cache")];
  const base = bases.find((path) => path && isAbsolute(path));
  if (base === undefined) throw new Error("this user has no folder for caches");
  return join(base, "unriddle");
}

function requirePrivate({ uid, mode }) {
  if (!isWindows && (uid !== process.geteuid() || (mode & WRITABLE_BY_OTHERS) !== 0)) {
    throw new Error("another user could write the cache");
  }
}

/** Makes a folder only inside one of this user's, so that a run under `sudo` leaves nothing in another's home. */
function makeFolder(path) {
  if (fs.existsSync(path)) return;
  const parent = dirname(path);
  if (!isWindows && fs.statSync(parent).uid !== process.geteuid()) throw new Error(`${parent} is another user's`);
  // With `recursive`, it is no fault that another run has just made it.
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Each version of Node and of the package has files of its own, so the oldest must go. */
function prune(folder) {
  const paths = fs.readdirSync(folder).map((name) => join(folder, name));
  const files = paths.map((path) => ({ path, writtenAt: fs.lstatSync(path).mtimeMs }));
  files.sort((left, right) => right.writtenAt - left.writtenAt);
  for (const { path } of files.slice(MOST_FILES)) fs.rmSync(path, { force: true });
}

/** Throws if the file is missing or not to be trusted. */
exports.readPrivate = (name) => {
  const folder = folderPath();
  requirePrivate(fs.lstatSync(folder));
  const file = fs.openSync(join(folder, name));
  try {
    // The open file is checked too, in case the folder was swapped meanwhile.
    requirePrivate(fs.fstatSync(file));
    return fs.readFileSync(file);
  } finally {
    fs.closeSync(file);
  }
};

/** Replaces a file in one step, so that a run beside this one reads the old or the new. Throws if it cannot. */
exports.writePrivate = (name, makeContents) => {
  const folder = folderPath();
  for (const path of [dirname(folder), folder]) makeFolder(path);
  requirePrivate(fs.lstatSync(folder));
  const draft = join(folder, `${name}.${Math.random().toString(36).slice(2)}`);
  const file = fs.openSync(draft, "wx", 0o600);
  try {
    try {
      fs.writeFileSync(file, makeContents());
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(draft, join(folder, name));
  } finally {
    fs.rmSync(draft, { force: true });
  }
  prune(folder);
};
