// Keeps a bundle in the Cache API, so that it is downloaded once per version.
import { createDetector, type Detector } from "../../wasm/index.ts";

const manifestName = "barb.json";

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return response.arrayBuffer();
}

export async function createCachedDetector(urlOf: (name: string) => URL): Promise<Detector> {
  // Storage may be blocked or full, and then the model is only downloaded again.
  const cache = await caches.open("barb-model").catch(() => undefined);
  const cached = async (name: string): Promise<ArrayBuffer | undefined> =>
    (await cache?.match(urlOf(name)))?.arrayBuffer();

  const fromCache = (): Promise<Detector> =>
    createDetector({ model: async (name) => (await cached(name)) ?? download(urlOf(name)) });

  const fromNetwork = async (manifest: ArrayBuffer): Promise<Detector> => {
    const files = new Map([[manifestName, manifest]]);
    const detector = await createDetector({
      model: async (name) => {
        const contents = files.get(name) ?? (await download(urlOf(name)));
        files.set(name, contents);
        return contents;
      },
    });
    // Only a bundle that has loaded replaces the one before it.
    const stored = [...files].map(([name, contents]) => cache?.put(urlOf(name), new Response(contents)));
    await Promise.allSettled(stored);
    return detector;
  };

  const previous = await cached(manifestName);
  try {
    const manifest = await download(urlOf(manifestName));
    const unchanged = previous && indexedDB.cmp(previous, manifest) === 0;
    return await (unchanged ? fromCache().catch(() => fromNetwork(manifest)) : fromNetwork(manifest));
  } catch (error) {
    if (!previous) throw error;
    console.warn("Barb keeps its previous model:", error);
    return fromCache();
  }
}
