// Stands for `import.meta.url` in the CommonJS bundles, which have none.
export const ownUrl = /* @__PURE__ */ (() => require('node:url').pathToFileURL(__filename).href)()
