// Every message between the extension's parts, by its receiver.
import type { MarkingOptions, Result } from "../../wasm/types.ts";
import type { Urgency, Verdict } from "../../web/detector.ts";
import { messageOf } from "../../web/engine/engine.ts";
import type { Correction } from "../../web/page/corrections.ts";
import type { PageSummary } from "../../web/page/scan.ts";

interface Receivers {
  /** From content scripts, and so from any page that has broken into one. */
  background: {
    detect(request: { texts: string[]; urgency: Urgency; options: MarkingOptions }): Verdict[];
    topSite(request: null): string;
    report(request: PageSummary & { newPage: boolean }): void;
    correct(request: Correction): void;
    allowWords(request: string[]): void;
  };
  /** From the extension's own pages only. */
  controls: {
    step(request: { tabId: number; by: 1 | -1 }): void;
    reloadEngine(request: null): void;
  };
  /** Chrome's offscreen document, from the background only. */
  offscreen: {
    detect(request: { texts: string[]; options: MarkingOptions }): Result[];
    reload(request: null): void;
  };
  frame: {
    site(request: null): string;
    visit(request: { index: number; by: 1 | -1 }): number | undefined;
    reveal(request: null): void;
    markSelection(request: null): void;
  };
}

type Sender = chrome.runtime.MessageSender;
type Request<Method> = Method extends (request: infer Value) => unknown ? Value : never;
type Answer<Method> = Method extends (request: never) => infer Value ? Value : never;
type Handlers<Methods> = {
  [Name in keyof Methods]: (
    request: Request<Methods[Name]>,
    sender: Sender,
  ) => Answer<Methods[Name]> | Promise<Answer<Methods[Name]>>;
};
type Reply = { value?: unknown; error?: string } | undefined;

/** The receiver is not running, or stopped before it answered. */
export class Unreachable extends Error {}

export async function send<To extends keyof Receivers, Name extends keyof Receivers[To]>(
  to: To,
  name: Name,
  request: Request<Receivers[To][Name]>,
  frame?: { tabId: number; frameId?: number },
): Promise<Answer<Receivers[To][Name]>> {
  const message = { to, name, request };
  const sent: Promise<Reply> = frame
    ? chrome.tabs.sendMessage(
        frame.tabId,
        message,
        frame.frameId === undefined ? {} : { frameId: frame.frameId },
      )
    : chrome.runtime.sendMessage(message);
  const reply = await sent.catch(() => undefined);
  if (!reply) throw new Unreachable(`Barb's ${to} did not answer`);
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.value as Answer<Receivers[To][Name]>;
}

export function receive<To extends keyof Receivers>(to: To, handlers: Handlers<Receivers[To]>): void {
  chrome.runtime.onMessage.addListener((message, sender, reply: (reply: Reply) => void) => {
    if (message.to !== to) return false;
    const privileged = to === "controls" || to === "offscreen";
    if (privileged && !sender.url?.startsWith(chrome.runtime.getURL(""))) return false;
    Promise.resolve()
      .then(() => handlers[message.name as keyof Receivers[To]](message.request, sender))
      .then(
        (value) => reply({ value }),
        (error: unknown) => reply({ error: messageOf(error) }),
      );
    return true;
  });
}
