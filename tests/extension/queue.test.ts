import { expect, test } from "@playwright/test";
import { WorkQueue } from "../../extension/background/queue.ts";

test("the queue serves drafts, then visible text, then the rest, and sheds the least urgent when full", async () => {
  const queue = new WorkQueue();
  const served = [];
  const add = (name, urgency, characters = 1) =>
    queue.add(urgency, characters, async () => served.push(name)).catch(() => name);

  const outcomes = await Promise.all([
    add("running", "rest"),
    add("old rest", "rest"),
    add("big rest", "rest", 600_000),
    add("visible", "visible", 600_000),
    add("draft", "draft"),
    add("oversized", "draft", 2_000_000),
  ]);
  expect(served).toEqual(["running", "draft", "visible", "old rest"]);
  expect(outcomes.filter((outcome) => typeof outcome === "string")).toEqual(["big rest", "oversized"]);
});
