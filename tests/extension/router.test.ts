import { Router } from "../../extension/background/router.ts";
import { expect, test } from "../web/fixtures.ts";

const { now } = Date;
let clock = now();
test.beforeEach(() => {
  Date.now = () => clock;
  globalThis.chrome = { i18n: { getMessage: (key) => key } };
});
test.afterEach(() => {
  Date.now = now;
});

test("as a fallback, the server gets no text until the local engine has been slow three times running", async ({
  site,
}) => {
  site.put("/v1/detect", (response) => response.end('{"results": [{"spans": []}]}'));
  let cost = 10;
  const local = {
    async detect() {
      clock += cost;
      return [{ spans: [] }];
    },
  };
  const used = [];
  const router = new Router(local, { use: "fallback", address: site.url("/"), key: "" }, ({ using }) =>
    used.push(using),
  );
  for (cost of [5000, 10, 5000, 5000, 5000, 10]) await router.detect(["Hello."], {});
  clock += 3_600_000;
  await router.detect(["Hello."], {});
  expect(used).toEqual(["local", "local", "local", "local", "local", "server", "local"]);
  expect(site.requests).toHaveLength(1);
});

test("a server that keeps failing is tried less and less often", async ({ site }) => {
  const started = clock;
  const tries = [];
  site.put("/v1/detect", (response) => {
    tries.push((clock - started) / 1000);
    response.writeHead(503).end();
  });
  const local = { detect: async () => [{ spans: [] }] };
  const router = new Router(local, { use: "always", address: site.url("/"), key: "" }, () => {});
  for (; clock < started + 800_000; clock += 10_000) await router.detect(["Hello."], {});
  expect(tries).toEqual([0, 30, 90, 210, 450, 750]);
});
