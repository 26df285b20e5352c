// A cell that begins with %%lua_ai is coloured as Lua, and has line numbers. The magic is line 1, as in errors.

const LUA = "text/x-lua";
const MAGIC = /^\s*%%lua_ai(\s|$)/;

/** @param {any} cell a CodeCell @param {any} notebook */
export function colourAsLua(cell, notebook) {
  const { model } = cell;
  let wasLua = false;
  function update() {
    if (cell.isDisposed) return;
    const isLua = MAGIC.test(model.sharedModel.getSource());
    if (!isLua && !wasLua) return;
    wasLua = isLua;
    model.mimeType = isLua ? LUA : notebook.codeMimetype;
    const lineNumbers = isLua || Boolean(notebook.editorConfig.code.lineNumbers);
    if (cell.editorConfig.lineNumbers !== lineNumbers) cell.updateEditorConfig({ lineNumbers });
  }
  const updateSoon = () => queueMicrotask(update); // an editor cannot be configured in the middle of an edit
  model.contentChanged.connect(updateSoon, cell);
  model.mimeTypeChanged.connect(updateSoon, cell); // the notebook sets it again when its kernel starts
  update();
}
