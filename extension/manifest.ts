export type Target = "chrome" | "firefox";

export const iconSizes = [16, 32, 48, 128];

const icons = Object.fromEntries(iconSizes.map((size) => [size, `icons/${size}.png`]));

const command = (description: string, key: string): object => ({
  description: `__MSG_${description}__`,
  suggested_key: { default: key },
});

const permissions = ["contextMenus", "storage", "unlimitedStorage"];

const particulars: Record<Target, object> = {
  chrome: {
    minimum_chrome_version: "137",
    background: { service_worker: "background.js", type: "module" },
    permissions: [...permissions, "offscreen"],
  },
  firefox: {
    background: { scripts: ["background.js"], type: "module" },
    permissions,
    browser_specific_settings: {
      gecko: {
        id: "{6f1d6c0e-8b0a-4a57-9d43-b3a7b5f0c2e1}",
        // The oldest that was tested. Some earlier ones refuse a content script's adoptedStyleSheets.
        strict_min_version: "157.0",
        data_collection_permissions: { required: ["none"], optional: ["websiteContent"] },
      },
    },
  },
};

export function manifestFor(target: Target, version: string): object {
  return {
    manifest_version: 3,
    name: "__MSG_name__",
    description: "__MSG_description__",
    version,
    default_locale: "en",
    icons,
    action: { default_popup: "popup.html", default_icon: icons },
    options_ui: { page: "options.html", open_in_tab: true },
    content_scripts: [
      {
        matches: ["<all_urls>"],
        js: ["content.js"],
        run_at: "document_start",
        all_frames: true,
        match_about_blank: true,
        match_origin_as_fallback: true,
      },
    ],
    content_security_policy: { extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'" },
    commands: {
      "toggle-site": command("commandToggleSite", "Alt+Shift+O"),
      "next-mark": command("nextMark", "Alt+Shift+J"),
      "previous-mark": command("previousMark", "Alt+Shift+K"),
      reveal: command("commandReveal", "Alt+Shift+U"),
    },
    ...particulars[target],
  };
}
