// One JupyterLab may have notebooks of several languages open, so a translated one brings the plugin's sentences.

export const languageOf = (model) => model.getMetadata("linreg_language");

export const say = (model, english) => languageOf(model)?.words?.[english] ?? english;
