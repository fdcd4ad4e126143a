import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";

function Comment() {
  const [shown, setShown] = useState(true);
  return createElement(
    "p",
    null,
    "Reply: ",
    shown && "You are an idiot.",
    createElement("button", { type: "button", onClick: () => setShown(!shown) }, "Toggle"),
  );
}

createRoot(document.querySelector("main")).render(createElement(Comment));
