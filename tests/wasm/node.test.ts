import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { root } from "./serve.ts";

const imports = 'import { createDetector } from "barb-spans";';

function run(source) {
  const options = { cwd: root, env: {}, encoding: "utf8", stdio: "pipe", timeout: 100_000 };
  return execFileSync(process.execPath, ["-e", source], options);
}

test("a script that loads a folder by its path ends by itself, on any number of threads", () => {
  for (const threads of [1, 2]) {
    const script = `
      const detector = await createDetector({ model: "models/default", assets: "dist", threads: ${threads} });
      console.log((await detector.detect("You are an idiot.")).spans[0].text);`;
    expect(run(imports + script)).toBe("idiot\n");
  }
});

test("a missing folder is named", () => {
  expect(() => run(`${imports} await createDetector({ model: "no/such folder" })`)).toThrow(
    /barb\.json.*no\/such folder/,
  );
});

test("each example of the manual prints what its arrows say", () => {
  const examples = [...readFileSync(join(root, "docs/libraries.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  expect(examples).not.toHaveLength(0);
  for (const [, example] of examples) expect(run(example)).toBe(example.match(/(?<=→ ).*\n/g).join(""));
});
