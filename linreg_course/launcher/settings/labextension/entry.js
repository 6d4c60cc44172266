// JupyterLab loads an extension as a "module federation container": an object with `init` and `get`.
// This one is written out, so that installing the course needs no JavaScript build. It takes the plugin from
// server.py, because pip copies this file, and a copy would not follow `git pull`.
{
  let sharedPackages;
  const { baseUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["linreg-course"] = {
    init(packages) {
      sharedPackages = packages;
    },

    async get() {
      const [notebookPackage] = Object.values(sharedPackages["@jupyterlab/notebook"]);
      const load = await notebookPackage.get();
      const { makePlugin } = await import(`${baseUrl}linreg-course/frontend/plugin.js`);
      return () => ({ __esModule: true, default: makePlugin(load()) });
    },
  };
}
