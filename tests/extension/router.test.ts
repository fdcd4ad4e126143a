import { Router } from "../../extension/background/router.ts";
import { expect, test } from "../web/fixtures.ts";

test("as a fallback, the server gets no text until the local engine has been slow three times running", async ({
  site,
}) => {
  site.put("/v1/detect", (response) => response.end('{"results": [{"spans": []}]}'));
  const { now } = Date;
  let [clock, cost] = [now(), 10];
  Date.now = () => clock;
  globalThis.chrome = { i18n: { getMessage: (key) => key } };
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
  try {
    for (cost of [5000, 10, 5000, 5000, 5000, 10]) await router.detect(["Hello."], {});
    clock += 3_600_000;
    await router.detect(["Hello."], {});
  } finally {
    Date.now = now;
  }
  expect(used).toEqual(["local", "local", "local", "local", "local", "server", "local"]);
  expect(site.requests).toHaveLength(1);
});
