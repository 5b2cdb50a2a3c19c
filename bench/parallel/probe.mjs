// Prints the CPU seconds that one job costs beyond its search: on its own thread or, given a queue's URL, on the
// coordinator and on Redis.
import { readFileSync } from "node:fs";
import { parse } from "../../src/language/parse.js";
import { compile } from "../../src/model/compile.js";
import { finish } from "../../src/model/steps.js";
import { runJob } from "../../src/parallel/jobs/job.js";
import { Connection } from "../../src/parallel/queue/connection.js";
import { QueueRunner } from "../../src/parallel/queue/runner.js";

const SIZE = 15;
const ROUNDS = 3;
const QUEUED_JOBS = 3000;
/** As many jobs are under way as 100 workers would have. */
const AT_ONCE = 125;

function questionOf(text, params) {
  const { problem } = finish(compile(parse(text, { params })));
  return { problem, goal: "count", engine: "auto", seed: 0, limit: Infinity };
}

function jobFor(min, max) {
  return { ranges: [[0, [min, max]]], budget: 1e12, isLarge: false };
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The queens as one job, against a job for each place of the first. */
function onThread() {
  const question = questionOf(readFileSync(new URL("../models/queens.riddle", import.meta.url)), { n: SIZE });
  const timeOf = (jobs) => {
    const began = cpuSeconds();
    const count = jobs.reduce((total, job) => total + Number(runJob(question, job).count), 0);
    if (count !== 2_279_184) throw new Error(`the jobs counted ${count}`);
    return cpuSeconds() - began;
  };
  const least = (jobs) => Math.min(...Array.from({ length: ROUNDS }, () => timeOf(jobs)));
  const pieces = Array.from({ length: SIZE }, (_, index) => jobFor(index + 1, index + 1));
  return { jobs: SIZE, seconds: (least(pieces) - least([jobFor(1, SIZE)])) / (SIZE - 1) };
}

/** Jobs with nothing to search. */
async function onQueue(url) {
  const asker = { wake() {}, notice: console.error };
  const observer = await Connection.open(url, console.error);
  const redisSeconds = async () => {
    const figures = (await observer.redis.info("cpu")).match(/(?<=used_cpu_(sys|user):)[\d.]+/g);
    return Number(figures[0]) + Number(figures[1]);
  };
  const runner = await QueueRunner.open(url, questionOf(`var x in 1..${QUEUED_JOBS}`), asker);
  const [redis, coordinator] = [await redisSeconds(), cpuSeconds()];
  let next = 1;
  const lane = async () => {
    while (next <= QUEUED_JOBS) await runner.run(jobFor(next, next++));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  const costs = {
    jobs: QUEUED_JOBS,
    coordinator: (cpuSeconds() - coordinator) / QUEUED_JOBS,
    redis: ((await redisSeconds()) - redis) / QUEUED_JOBS,
  };
  await runner.close(false);
  observer.close();
  return costs;
}

const [url] = process.argv.slice(2);
console.log(JSON.stringify(url ? await onQueue(url) : onThread()));
