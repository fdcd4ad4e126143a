// The page loads content.js itself, so what the user tries here is the real thing.
import { bindChoice, translatePage } from "./page.ts";

translatePage();
bindChoice("mode");
