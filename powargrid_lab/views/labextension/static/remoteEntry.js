// What JupyterLab and Notebook 7 load: a module federation container, which is an object with `init` and `get`.
// The extension imports none of JupyterLab's packages, so it needs no bundler and is tied to no version of them.

{
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (globalThis);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB.powargrid_lab = {
    init() {},
    async get() {
      const { plugin } = await import(new URL("plugin.js", here).href);
      return () => ({ __esModule: true, default: plugin });
    },
  };
}
