// Which fields hold a draft, and what they say.
import { Passage } from "../dom/passage.ts";

export type PlainField = HTMLTextAreaElement | HTMLInputElement;

const personalName =
  /pass(word|wd|code|phrase)|\bpass\b|pwd|secret|token|api ?key|e ?mail|user ?name|login|credit|card ?(number|num|no)|^ ?card ?$|\b(cc|cvv|cvc|csc|otp|totp|2fa|mfa|pin|ssn|iban)\b|(one time|verification|security) code/;
// A "show password" button turns the field into plain text.
const formerPasswords = new WeakSet<Element>();

export function isPlainField(element: Element): element is PlainField {
  return element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
}

/** The comment box that an element is or lies in. */
export function fieldOf(element: Element): HTMLElement | undefined {
  if (element.closest("search, [role=search], [role=searchbox]")) return undefined;
  if (isPlainField(element)) {
    // An invisible field gathers keys for something else, such as a terminal that asks for a password.
    const visible = element.checkVisibility({ opacityProperty: true });
    return isSensitive(element) || element.readOnly || !visible ? undefined : element;
  }
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return undefined;
  let field = element;
  while (field !== document.body && field.parentElement?.isContentEditable) field = field.parentElement;
  return field;
}

/** Decided without a look at the value, and on any hint. */
export function isSensitive(field: Element): boolean {
  if (!isPlainField(field)) return false;
  if (field.type === "password") formerPasswords.add(field);
  if (formerPasswords.has(field) || !["text", "textarea"].includes(field.type)) return true;
  // Every autofill token but these names personal data.
  if (!/^(on|off|)$/i.test(field.getAttribute("autocomplete")?.trim() ?? "")) return true;
  if (!["", "text", "none"].includes(field.inputMode)) return true;
  if (!["", "none"].includes(getComputedStyle(field).getPropertyValue("-webkit-text-security"))) return true;
  if (field instanceof HTMLTextAreaElement) return false;

  const labels = [...(field.labels ?? [])].map((label) => label.textContent);
  return [field.name, field.id, field.placeholder, field.ariaLabel ?? "", ...labels].some((name) =>
    personalName.test(name.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, " ").toLowerCase()),
  );
}

/** Reads an editor as one text, with a line end between paragraphs and without its placeholder. */
export function readEditor(editor: HTMLElement): Passage {
  const passage = new Passage();
  const read = (parent: Node): void => {
    for (const node of parent.childNodes) {
      if (node instanceof Text) passage.append(node);
      if (!(node instanceof HTMLElement)) continue;
      const inline = getComputedStyle(node).display.startsWith("inline") && node.localName !== "br";
      if (!inline) passage.separate("\n");
      if (node.isContentEditable && !node.matches("style, script")) read(node);
      else passage.separate(" ");
      if (!inline) passage.separate("\n");
    }
  };
  read(editor);
  return passage;
}
