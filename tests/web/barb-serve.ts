import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { built } from "./browser.ts";

/** The real server, on a free port of loopback. */
export async function startServer(options) {
  const child = spawn(join(built, "bin/barb"), ["serve", "--port", "0", "--threads", "1", ...options]);
  const log = text(child.stderr);
  const exited = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  if (typeof line !== "string") throw new Error(`barb serve did not start: ${await log}`);
  return { address: line.replace("listening on ", ""), stop: () => child.kill() && exited };
}
