import { expect, test } from "vitest";
import { readQueueUrl } from "../../src/parallel/queue/url.js";

const read = (url: string) => readQueueUrl(url, () => {});

test.each([
  ["redis://host", "redis://host:6379", { host: "host", port: 6379, tls: undefined, password: undefined }],
  [" REDISS://host:6380/2\n", "rediss://host:6380/2", { port: 6380, db: 2, tls: { servername: "host" } }],
  ["rediss://192.0.2.1/", "rediss://192.0.2.1:6379", { db: undefined, tls: { servername: undefined } }],
  ["rediss://[2001:db8::1]:7", "rediss://[2001:db8::1]:7", { host: "2001:db8::1", tls: { servername: undefined } }],
  ["redis://a%40b:p%2F%25@host", "redis://host:6379", { username: "a@b", password: "p/%" }],
  ["redis://:one@host/1?password=two&db=2", "redis://host:6379/1", { username: undefined, password: "one", db: 1 }],
  ["redis://host?password=two&db=2&family=6&port=7", "redis://host:7/2", { password: "two", db: 2, family: 6 }],
  ["redis://host?tls=true", "rediss://host:6379", { tls: { servername: "host" } }],
])("%j leads to %s", (url, address, options) => {
  expect(read(url)).toMatchObject({ address, options });
});

test.each([
  "",
  "host:6379",
  "http://host",
  "redis://",
  "redis://host/two",
  "redis://host?db=two",
  "redis://host:99999",
  "redis://user:12#secret@host",
  "redis://user:12/secret@host",
  "redis://user:secret%@host",
  "redis://user:secret%ff@host",
])("%j is refused, and not repeated", (url) => {
  expect(() => read(url)).toThrow(/^the queue must be a URL(?!.*secret)/);
});

test("a setting that is not read is said, but not by name, as it may be the end of a password", () => {
  const notices: string[] = [];
  readQueueUrl("redis://host?password=top&secret", (text) => notices.push(text));
  expect(notices).toEqual([expect.stringMatching(/^ignoring part of the queue's URL(?!.*secret)/)]);
});
