import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import type { Command } from "commander";
import { systemError, UsageError } from "./errors.js";
import { wholeNumberFrom } from "./flags.js";
import { print } from "./output.js";
import { note } from "./terminal.js";

/** The executable is a CommonJS file in dist/, which also holds the built site. */
const FOLDER = join(__dirname, "site");
const LOOPBACK = "127.0.0.1";
/** A browser keeps saved work by address, so the port should be the same each time. */
const USUAL_PORT = 7433;
const ANY_FREE_PORT = 0;
const LAST_PORT = 65_535;

const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** Each file by its address. A request is only ever looked up here, so none can name a file outside the site. */
type Site = ReadonlyMap<string, Buffer>;

export function addPlayCommand(program: Command): void {
  program
    .command("play")
    .description("serve the playground to this computer's browser")
    .option(
      "--port <number>",
      `the port, or 0 for any free one (default: ${USUAL_PORT} if it is free)`,
      wholeNumberFrom(0, LAST_PORT),
    )
    .action(({ port }: { readonly port?: number }) => play(port));
}

async function play(port: number | undefined): Promise<void> {
  const site = readSite();
  // Loaded here, so that the other commands start without it.
  const { createServer } = await import("node:http");
  const server = createServer((request, response) => respond(site, request, response));
  if (!(await listen(server, port ?? USUAL_PORT))) {
    if (port !== undefined) throw new UsageError(`port ${port} is in use; choose another, or --port 0 for any`);
    note(`Port ${USUAL_PORT} is in use, so this is another. Work saved at the usual address will not show here.`);
    await listen(server, ANY_FREE_PORT);
  }
  await print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
  note("The playground is at that address. Ctrl-C stops serving it.");
}

function readSite(): Site {
  if (!existsSync(join(FOLDER, "index.html"))) throw new UsageError("the playground is not built; run `npm run build`");
  const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(join(FOLDER, name)).isFile());
  return new Map(files.map((name) => [`/${name.replaceAll(sep, "/")}`, readFileSync(join(FOLDER, name))]));
}

/** Whether the server now listens, or else the port is in use. */
function listen(server: Server, port: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    server.once("error", (error: NodeJS.ErrnoException) =>
      error.code === "EADDRINUSE" ? resolve(false) : reject(systemError(`listen on port ${port}`, error)),
    );
    server.listen(port, LOOPBACK, () => resolve(true));
  });
}

function respond(site: Site, { method, url = "/" }: IncomingMessage, response: ServerResponse): void {
  const path = url.split("?", 1)[0].replace(/^\/$/, "/index.html");
  const body = site.get(path);
  if (method !== "GET" && method !== "HEAD") response.writeHead(405, { allow: "GET, HEAD" }).end();
  else if (body === undefined) response.writeHead(404, { "content-type": MEDIA_TYPES[".txt"] }).end("Not found\n");
  else {
    const type = MEDIA_TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type, "content-length": body.length, "cache-control": "no-cache" });
    response.end(body);
  }
}
