// Style reaches a root as a constructed sheet: that adds no node, and no CSP forbids it.

const sheets = new Map<string, CSSStyleSheet>();

/** Does nothing when the root has the sheet already, so it also mends a list that the page replaced. */
export function adoptStyle(root: Document | ShadowRoot, css: string): void {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
