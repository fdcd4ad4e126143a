/** Set by the build, which drops the other browser's code. */
declare const forChrome: boolean;
