// How the options page runs what may fail, and hands files in and out.
import { element } from "../../web/dom/overlay.ts";
import { find } from "../../web/dom/tree.ts";
import { messageOf } from "../../web/engine/engine.ts";

/** Shows the action's message or its error at the foot of the control's section. */
export function on(selector: string, type: string, action: () => Promise<string | undefined>): void {
  const control = find(selector);
  const output = control.closest("section")?.querySelector("output") ?? element("output");
  control.addEventListener(type, async (event) => {
    event.preventDefault();
    output.value = "";
    try {
      Object.assign(output, { value: (await action()) ?? "", className: "" });
    } catch (error) {
      Object.assign(output, { value: messageOf(error), className: "error" });
    }
  });
}

export function onFiles(button: string, input: string, action: (files: File[]) => Promise<string>): void {
  const picker = find<HTMLInputElement>(input);
  find(button).onclick = () => picker.click();
  on(input, "change", () => {
    const files = [...(picker.files ?? [])];
    // So that the same choice can be made again.
    picker.value = "";
    return action(files);
  });
}

export function download(name: string, contents: string): undefined {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
