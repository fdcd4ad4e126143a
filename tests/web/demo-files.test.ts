import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { toPosts } from "../../web/demo/posts.ts";
import { readTable } from "../../web/demo/table.ts";
import { accessibilityViolations } from "./browser.ts";
import { expect, test } from "./fixtures.ts";

const open = (page, name, contents) =>
  page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(contents) });

async function downloaded(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return readFile(await download.path(), "utf8");
}

test("a labelled file shows marks beside gold, post by post, with no server", async ({ page, site }) => {
  await page.goto(site.url("/index.html"));
  await open(
    page,
    "gold.csv",
    `spans,text
"[13, 14, 15, 16, 17]",🙄 You are an idiot.
"[0, 1, 2, 3, 4]",Thank you <b>all</b>.
[99],Short.
`,
  );
  await expect(page.locator("#progress")).toHaveText("gold.csv: 1 of 3 marked · 1 skipped · span F1 50.0");
  await expect(page.locator("#post mark")).toHaveText(["idiot", "idiot"]);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityViolations(page)).toEqual([]);
  }
  await page.getByRole("button", { name: "Previous" }).click();
  await expect(page.locator("#post .skipped")).toContainText("inside the text");
  await page.getByLabel("Show").selectOption("Not as in gold");
  await expect(page.locator("#position")).toHaveText("1 of 1 (post 2)");
  await expect(page.locator("#post .barb p")).toHaveText("Thank you <b>all</b>.");
  await expect(page.locator("#post mark")).toHaveText(["Thank"]);

  await open(page, "book.xlsx", [0x50, 0x4b, 0xff]);
  await expect(page.locator("#progress")).toContainText("not UTF-8");
  await open(page, "odd.csv", "kind,said\npost,You are an idiot.\n");
  await expect(page.locator("#progress")).toContainText("choose the column");
  await page.getByLabel("Text column").selectOption("said");
  await expect(page.locator("#progress")).toContainText("1 of 1 marked");
});

test("a dropped file is scanned on a server that needs a key, and its results download", async ({
  page,
  serve,
}) => {
  await page.goto((await serve("--api-key", "sesame")).address);
  await page.locator("#key").fill("wrong");
  await page.keyboard.press("Enter");
  await page.getByLabel("refused that key").fill("sesame");
  await page.keyboard.press("Enter");
  await page.getByLabel("Model").selectOption({ index: 1 });

  const contents = `id,text\n=1+1,🙄 You are an idiot.\n2,a,b\n${"3,Thank you.\n".repeat(70)}`;
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([contents], "comments.csv"));
    return transfer;
  }, contents);
  await Promise.all([
    page.waitForRequest((request) => request.postData()?.includes("🙄")),
    page.dispatchEvent("h1", "drop", { dataTransfer }),
  ]);
  const rows = parse(await downloaded(page, "Download CSV"), { columns: true, bom: true });
  expect(rows).toHaveLength(72);
  expect(rows[0]).toMatchObject({ id: "'=1+1", toxic: "true", toxic_words: "idiot", spans: "[[13,18]]" });
  expect(rows[1]).toMatchObject({ toxic: "", error: "the row has 3 cells and the table has 2 columns" });
  expect(rows[71]).toMatchObject({ text: "Thank you.", toxic: "false", error: "" });
  const [first] = (await downloaded(page, "Download JSON Lines")).split("\n");
  expect(JSON.parse(first)).toMatchObject({ spans: [{ start: 13, end: 18 }], row: { id: "=1+1" } });
});

test("a file gives the same posts however it was saved", async () => {
  const posts = ['Yes, "fine"; thanks', "post"];
  const forms = {
    "plain.csv": 'id,text\n1,"Yes, ""fine""; thanks"\n2,post',
    "excel.CSV": '\uFEFFComments;\r\n;\r\nid;text\r\n1;"Yes, ""fine""; thanks"\r\n;\r\n2;post\r\n',
    "alone.csv": 'text\n"Yes, ""fine""; thanks"\n\npost\n',
    "tabs.tsv": 'id\ttext\n1\tYes, "fine"; thanks\r2\tpost\n',
    "lines.txt": `${posts.join("\r\n")}\r\n`,
    "array.json": JSON.stringify(posts),
    "rows.jsonl": posts.map((text) => JSON.stringify({ text })).join("\n\n"),
  };
  for (const [name, contents] of Object.entries(forms)) {
    const { rows } = await readTable(new File([contents], name));
    expect(
      rows.map(({ cells, error }) => error ?? cells.text),
      name,
    ).toEqual(posts);
  }
});

test("a stray quote swallows no row", async () => {
  for (const last of ["bye", 'say "bye" now']) {
    const { rows } = await readTable(new File([`id\ttext\n1\t"oh no\n2\tfine\n3\t${last}\n`], "a.tsv"));
    expect(rows.map(({ cells }) => cells.text)).toEqual(['"oh no', "fine", last]);
    const csv = `text,id\r\n"🙄🙄\r\nok",0\r\n\r\n"oh no,1\r\nfine,2\r\n${last},3\r\n`;
    await expect(readTable(new File([csv], "a.csv"))).rejects.toThrow("line 5 has a stray quote");
  }
});

test("two numbers are a range unless the file lists offsets", () => {
  const text = "ab cd";
  const rows = ["[3, 4]", "[0, 4]", "[0, 1, 2]", "[0, 4]"].map((spans) => ({ cells: { text, spans } }));
  const posts = toPosts({ columns: ["text", "spans"], rows }, "text");
  const marked = posts.map(({ gold }) => gold.map(({ start, end }) => text.slice(start, end)));
  expect(marked).toEqual([["cd"], ["ab c"], ["ab "], ["a", "d"]]);
});

// Stands in for the model: it traps on one text, and finds every other clean.
const trappingWorker = `onmessage = ({ data }) => postMessage(
  data.text === "trap" ? { error: "unreachable" }
  : data.setup ? { value: { name: "mock", languages: ["en"] } }
  : { value: { toxic: false, toxicity: 0, supported: true, labels: {}, spans: [] } });`;

test("a post that crashes the engine is an error, and the scan goes on", async ({ page, site }) => {
  site.put("/barb/worker.js", trappingWorker);
  await page.goto(site.url("/index.html"));
  await open(page, "posts.txt", "fine\ntrap\nfine too\n");
  await expect(page.locator("#progress")).toHaveText("posts.txt: 0 of 3 marked · 1 skipped");
  const lines = (await downloaded(page, "Download JSON Lines")).trim().split("\n");
  const [, trapped, after] = lines.map((line) => JSON.parse(line));
  expect(trapped).toEqual({ error: "the engine crashed or hung on this text twice" });
  expect(after).toMatchObject({ toxic: false });
});

test("a busy server is sent nothing after a switch back to the tab", async ({ page, site }) => {
  site.put("/barb/worker.js", trappingWorker);
  site.put("/v1/models", JSON.stringify({ models: [{ name: "busy" }] }));
  site.put("/v1/detect", (response) => response.writeHead(429, { "Retry-After": "30" }).end());
  const sent = () => site.requests.filter(({ body }) => body.includes("private")).length;
  await page.clock.install();
  await page.goto(site.url("/index.html"));
  await open(page, "posts.txt", "private\n");
  await expect(page.locator("#progress")).toContainText("0 of 1 marked");
  const refused = page.waitForResponse((response) => response.request().postData()?.includes("private"));
  await page.getByLabel("Model").selectOption("busy");
  await refused;
  await page.getByLabel("Model").selectOption("");
  await expect(page.locator("#progress")).toContainText("0 of 1 marked");
  await page.clock.fastForward(60_000);
  await page.evaluate(() => fetch("v1/models"));
  expect(sent()).toBe(1);
  await expect(page.locator("#status")).not.toHaveClass("error");
});
