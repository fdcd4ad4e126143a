import { expect } from "@playwright/test";
import golden from "../golden.json" with { type: "json" };
import { test } from "./hosts.ts";

const insult = "You are an idiot.";
const detect = ([text, options]) => detector.detect(text, options);
const words = (result) => result.spans.map((span) => span.text);

test("marks an insult and leaves clean text alone", async ({ inside }) => {
  const [toxic, clean, empty] = await inside(detect, [[insult, "Thanks for the review.", ""]]);
  expect(toxic).toMatchObject({
    toxic: true,
    supported: true,
    spans: [{ start: 11, end: 16, text: "idiot" }],
  });
  expect(toxic.toxicity).toBeGreaterThan(clean.toxicity);
  expect(Object.keys(toxic.labels)).toEqual(await inside(() => detector.model.labels));
  for (const result of [clean, empty]) expect(result).toMatchObject({ toxic: false, spans: [] });
  expect(await inside(detect, [[]])).toEqual([]);
});

test("gives the golden spans, in UTF-16", async ({ inside }) => {
  const results = await inside(detect, [golden.map(({ text }) => text)]);
  for (const [index, { text, marked }] of golden.entries()) {
    const units = (codePoints) => [...text].slice(0, codePoints).join("").length;
    const found = results[index].spans.map(({ start, end }) => [start, end]);
    expect(found, text).toEqual(marked.map((span) => span.map(units)));
  }
});

test("offsets slice the string, whatever comes before the word", async ({ inside }) => {
  // Built in the host, since a lone surrogate may not survive the trip.
  const found = await inside(async () => {
    const prefixes = ["🤣", "Café İstanbul, ", "\ud83e ", "\udd23\ud83e ", "\ufeff", "\0 ", "[SEP] "];
    const texts = prefixes.map((prefix) => `${prefix}You are an idiot.`);
    const results = await detector.detect(texts, { markedWords: ["idiot", "\ud800"] });
    return results.map(({ spans }, index) => {
      const { start, end, text } = spans.at(-1);
      return [texts[index].slice(start, end), text];
    });
  });
  expect(found).toEqual(Array(7).fill(["idiot", "idiot"]));
});

test("reads a long text to its end", async ({ inside }) => {
  const text = `${"The train leaves the station at noon every day. ".repeat(120)}${insult}`;
  const { spans } = await inside(detect, [text]);
  expect(spans).toMatchObject([{ start: text.length - 6, text: "idiot" }]);
});

test("a call's options replace the detector's, for that call only", async ({ inside }) => {
  const results = await inside(async (text) => {
    const lenient = await createDetector({ allowedWords: ["IDIOT"] });
    const results = await Promise.all([
      lenient.detect(text),
      lenient.detect(text, { allowedWords: [] }),
      lenient.detect(text, { allowedWords: undefined }),
      lenient.detect("I like turnips.", { markedWords: ["Turnips"] }),
      detector.detect(text, { categories: [] }),
    ]);
    await lenient.dispose();
    return results;
  }, insult);
  expect(results.map(words)).toEqual([[], ["idiot"], [], ["turnips"], []]);
});

test("overlapping calls give what each gives alone, and a short one does not wait for a long one", async ({
  inside,
}) => {
  const { alone, together, order } = await inside(async () => {
    const texts = ["You stupid moron, the bus is late again. ".repeat(60), "You idiot.", "Good morning."];
    const alone = await detector.detect(texts);
    const order = [];
    const calls = texts.map((text, index) => detector.detect(text).finally(() => order.push(index)));
    return { alone, together: await Promise.all(calls), order };
  });
  expect(together).toEqual(alone);
  expect(order.at(-1)).toBe(0);
});

test("a timer can abort a long call", async ({ inside }) => {
  const long = () => detector.detect("You idiot. ".repeat(90_000), { signal: AbortSignal.timeout(1) });
  await expect(inside(long)).rejects.toThrow(/timed out|timeout/);
  expect(words(await inside(detect, [insult]))).toEqual(["idiot"]);
});

test("bad input is refused by name, and the detector goes on", async ({ inside }) => {
  for (const [call, message] of [
    [() => detector.detect("é".repeat(2 ** 19 + 1)), "over the limit of 1 MiB"],
    [() => detector.detect("a".repeat(2 ** 27)), "over the limit of 1 MiB"],
    [() => detector.detect(["fine", 7]), "texts[1]: a text must be a string, not number"],
    [() => detector.detect("a", { sensitivity: "extreme" }), "sensitivity must be low, normal or high"],
    [() => detector.detect("a", { categories: ["rude"] }), 'unknown category "rude"'],
    [() => createDetector({ sensitivty: "low" }), 'unknown option "sensitivty"'],
    [() => createDetector({ threads: 0 }), "threads must be"],
  ]) {
    await expect(inside(call)).rejects.toThrow(message);
  }
  expect((await inside(() => detector.detect(" ".repeat(2 ** 20)))).toxic).toBe(false);
  expect(words(await inside(detect, [insult]))).toEqual(["idiot"]);
});

test("dispose lets calls finish, then refuses", async ({ inside }) => {
  const [result, refusal] = await inside(async (text) => {
    const own = await createDetector();
    const call = own.detect([text, text]);
    await Promise.all([own.dispose(), own.dispose()]);
    return [(await call)[1], await own.detect(text).catch((error) => error.message)];
  }, insult);
  expect(words(result)).toEqual(["idiot"]);
  expect(refusal).toContain("disposed");
});

test("loads a bundle from a URL, from memory and through a function, and an ensemble", async ({ inside }) => {
  const [expected, ...results] = await inside(async (text) => {
    const { files, manifest, member, save } = await bundleFiles();
    const results = [await detector.detect(text)];
    manifest.members.push(member);
    const blobs = async (name) => new Blob([files[name]]);
    for (const model of [modelUrl, { ...files }, blobs, { ...save() }]) {
      const own = await createDetector({ model });
      results.push(await own.detect(text));
      await own.dispose();
    }
    return results;
  }, insult);
  for (const result of results) {
    expect(words(result)).toEqual(["idiot"]);
    expect(result.toxicity).toBeCloseTo(expected.toxicity, 3);
  }
});

test("a bad bundle is refused with the file and the cause, and a good one loads afterwards", async ({
  inside,
}) => {
  const messages = await inside(async () => {
    const faults = {
      halved: ({ files, member }) => ({ ...files, [member.weights]: files[member.weights].slice(0, 999) }),
      altered: ({ files, member }) => ({ ...files, [member.tokenizer]: files[member.tokenizer].reverse() }),
      missing: ({ files, member }) => ({ ...files, [member.graph]: undefined }),
      notFound: () => `${modelUrl}/nothing`,
      newer: ({ manifest, save }) => Object.assign(manifest, { format_version: 99 }) && save(),
      escaping: ({ manifest, save }) =>
        Object.assign(manifest.files, { "../secret": { bytes: 1, sha256: "" } }) && save(),
      notOnnx: ({ member, replace }) => replace(member.graph, new Uint8Array(64).fill(7)),
      noGraph: ({ member, replace }) => replace(member.graph, new Uint8Array()),
      notNumbers: ({ files, member, replace }) => replace(member.weights, files[member.weights].fill(255)),
    };
    const messages = {};
    for (const [name, fault] of Object.entries(faults)) {
      messages[name] = await createDetector({ model: await fault(await bundleFiles()) })
        .then((own) => own.detect("You idiot."))
        .then(JSON.stringify, (error) => error.message);
    }
    return { ...messages, good: (await (await createDetector()).detect("You idiot.")).toxic };
  });
  expect(messages).toEqual({
    halved: expect.stringMatching(/^weights\.safetensors: is damaged: it has 999 bytes/),
    altered: expect.stringMatching(/^tokenizer\.json: is damaged: its SHA-256/),
    missing: expect.stringMatching(/\.onnx: cannot be read: the bundle has no such file/),
    notFound: expect.stringMatching(/^barb\.json: cannot be read: .*404/),
    newer: expect.stringMatching(/^barb\.json: .*newer/),
    escaping: expect.stringMatching(/^barb\.json: .*not a plain file name/),
    notOnnx: expect.stringMatching(/\.onnx: is damaged/),
    noGraph: expect.stringMatching(/\.onnx: cannot be loaded/),
    notNumbers: expect.stringMatching(/\.onnx: .*NaN/),
    good: true,
  });
});
