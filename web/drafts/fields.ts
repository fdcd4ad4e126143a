// Which fields hold a draft, and what they say.
import { Passage } from "../dom/passage.ts";

export type PlainField = HTMLTextAreaElement | HTMLInputElement;

const secretName =
  /pass(w|code|phrase)|\bpass\b|pwd|secret|token|(api|private|ssh|pgp) ?key|mnemonic|(seed|recovery|backup) ?(phrase|words|code|key)/;
const personalName =
  /e ?mail|user ?name|login|credit|card ?(number|num|no)|^ ?card ?$|\b(cc|cvv|cvc|csc|otp|totp|2fa|mfa|pin|ssn|iban)\b|(one time|verification|security) code/;
// A card number with its spaces is the longest of the codes, and no comment box is that short.
const longestCode = 23;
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
  // A textarea's label is often a question, which may well mention a secret or an email.
  if (field instanceof HTMLTextAreaElement) return mentions([field.name, field.id], secretName);

  if (field.maxLength > 0 && field.maxLength <= longestCode) return true;
  const labels = [...(field.labels ?? []), ...(field.ariaLabelledByElements ?? [])];
  const names = [field.name, field.id, field.placeholder, field.ariaLabel ?? ""];
  names.push(...labels.map((label) => label.textContent));
  return mentions(names, secretName) || mentions(names, personalName);
}

function mentions(names: string[], pattern: RegExp): boolean {
  return names.some((name) => pattern.test(name.replace(/(?<=[a-z])(?=[A-Z])|[\W_]+/g, " ").toLowerCase()));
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
