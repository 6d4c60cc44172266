import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

export function addEditor(parent, doc, label, { onEdit, onRun }) {
  const run = () => (onRun(), true);
  // Tab indents only after a click or another key, so that tabbing through the page changes no code.
  let typing = false;
  const tab = {
    key: "Tab",
    run: (view) => typing && indentWithTab.run(view),
    shift: (view) => typing && indentWithTab.shift(view),
  };
  const view = new EditorView({
    parent,
    doc,
    extensions: [
      [pythonLanguage, syntaxHighlighting(classHighlighter), indentUnit.of("    "), indentOnInput()],
      [lineNumbers(), history(), bracketMatching()],
      // On a phone, wrapped lines would hide the indentation.
      matchMedia("(min-width: 40rem)").matches ? EditorView.lineWrapping : [],
      keymap.of([{ key: "Shift-Enter", run }, { key: "Mod-Enter", run }, tab, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.domEventObservers({
        keydown: (event) => (typing ||= !["Tab", "Shift"].includes(event.key)),
        mouseup: () => (typing = true),
        blur: () => (typing = false),
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote))) onEdit(state.doc.toString());
      }),
    ],
  });

  return {
    focus: () => view.focus(),

    // Shows code that was stored by something other than typing here. Ctrl + Z undoes it.
    show(insert) {
      if (insert === view.state.doc.toString()) return;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: Transaction.remote.of(true) });
    },
  };
}
