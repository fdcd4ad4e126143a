// The public types of barb-spans. Offsets count UTF-16 code units, so they slice a JavaScript string.

export type Sensitivity = "low" | "normal" | "high";

export type Category = "insult" | "profanity" | "identity_attack" | "threat" | "severe" | "sexual";

/** A marked stretch of text: `text.slice(start, end)`. */
export interface Span {
  start: number;
  end: number;
  text: string;
  score: number;
  /** "toxic" comes from a bundle that scores no categories. */
  label: Category | "toxic";
}

export interface Result {
  /** True exactly when `spans` is not empty. */
  toxic: boolean;
  /** From 0 to 1. A long text takes its worst window's. */
  toxicity: number;
  /** False when the text is evidently in a language that the bundle does not cover. */
  supported: boolean;
  /** Empty when the bundle scores no categories. */
  labels: Partial<Record<Category, number>>;
  /** Sorted and disjoint. */
  spans: Span[];
}

/** What to mark. */
export interface MarkingOptions {
  sensitivity?: Sensitivity | undefined;
  /** The categories to mark. Default: all of them. */
  categories?: readonly Category[] | undefined;
  /** Words that are never marked, in any letter case. */
  allowedWords?: readonly string[] | undefined;
  /** Words that are always marked, in any letter case. */
  markedWords?: readonly string[] | undefined;
}

/** Each option replaces the detector's own for this call. */
export interface DetectOptions extends MarkingOptions {
  /** Stops the call before its next window. */
  signal?: AbortSignal | undefined;
}

export type FileContents = Uint8Array | ArrayBuffer | Blob;

/**
 * A bundle: its folder (a URL, or a path in Node), its files by name, or a function that reads one.
 * Every file is checked against the bundle's manifest.
 */
export type ModelSource =
  | string
  | URL
  | Readonly<Record<string, FileContents>>
  | ((name: string) => FileContents | Promise<FileContents>);

export interface DetectorOptions extends MarkingOptions {
  /** Default: the model that comes with the package. */
  model?: ModelSource | undefined;
  /**
   * The folder that holds barb.wasm, ONNX Runtime's two files and model/.
   * Default: the folder of the script that holds this code.
   */
  assets?: string | URL | undefined;
  /**
   * Default: 1. More need a cross-origin isolated page. ONNX Runtime has one pool per page or worker, so
   * the first detector there decides.
   */
  threads?: number | undefined;
}

export interface ModelInfo {
  name: string;
  /** BCP 47 tags. */
  languages: string[];
  /** The categories that it scores: all of them, or none. */
  labels: Category[];
}

export interface Detector {
  readonly model: ModelInfo;
  /** Calls may overlap: they take turns by window. A text over 1 MiB of UTF-8 is refused. */
  detect(text: string, options?: DetectOptions): Promise<Result>;
  detect(texts: readonly string[], options?: DetectOptions): Promise<Result[]>;
  /** Waits for calls in progress, then frees the model. Later calls are refused. */
  dispose(): Promise<void>;
}
