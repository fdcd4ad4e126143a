/** Every string that the library shows. A host hands in its own translations under the same keys. */
export const english = {
  warning: "This may come across as hurtful",
  dismiss: "Dismiss",
  postAnyway: "Post anyway",
  markedText: "Marked text",
  show: "Show",
  notToxic: "Not toxic",
  allowWord: "Always allow this word",
  allowWords: "Always allow these words",
  toxic: "Toxic",
  insult: "Insult",
  profanity: "Profanity",
  identity_attack: "Identity attack",
  threat: "Threat",
  severe: "Severe abuse",
  sexual: "Sexually explicit",
};

export type Strings = typeof english;
