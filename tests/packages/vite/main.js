import { createDetector } from "barb-spans";
import { watch } from "barb-spans/widget";

watch(document.querySelector("textarea"));
const { spans } = await (await createDetector()).detect("You are an idiot.");
document.querySelector("output").textContent = spans[0].text;
