// A service worker can neither start a worker nor load ONNX Runtime, so this document does.
import { HostedEngine } from "../common/hosted-engine.ts";
import { receive } from "../common/messages.ts";

const engine = new HostedEngine();

receive("offscreen", {
  detect: ({ texts, options }) => engine.detect(texts, options),
  reload: () => engine.reload(),
});
