// Real editors, each with its own undo history. `mount` puts one into <main>.
import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerRichText } from "@lexical/rich-text";
import { EditorView as CodeMirror, minimalSetup } from "codemirror";
import * as draft from "draft-js";
import * as lexical from "lexical";
import { history, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import Quill from "quill";
import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";
import * as slate from "slate";
import { withHistory } from "slate-history";
import { Editable, Slate, withReact } from "slate-react";

function DraftEditor() {
  const [editorState, onChange] = useState(draft.EditorState.createEmpty());
  return createElement(draft.Editor, { editorState, onChange });
}

const editors = {
  Lexical(parent) {
    const editor = lexical.createEditor();
    parent.contentEditable = "true";
    editor.setRootElement(parent);
    registerRichText(editor);
    registerHistory(editor, createEmptyHistoryState(), 60_000);
  },
  ProseMirror(parent) {
    const plugins = [history({ newGroupDelay: 60_000 }), keymap({ "Mod-z": undo })];
    return new EditorView(parent, { state: EditorState.create({ schema, plugins }) });
  },
  Quill: (parent) => new Quill(parent, { modules: { history: { delay: 60_000 } } }),
  Slate(parent) {
    const editor = withReact(withHistory(slate.createEditor()));
    const initialValue = [{ children: [{ text: "" }] }];
    createRoot(parent).render(createElement(Slate, { editor, initialValue }, createElement(Editable)));
  },
  "Draft.js": (parent) => createRoot(parent).render(createElement(DraftEditor)),
  CodeMirror: (parent) => new CodeMirror({ parent, extensions: minimalSetup }),
};

window.mount = (name) => void editors[name](document.querySelector("main"));
