// Only an iPhone or iPad says this, and only there does a home-screen app lack a Back button.
export const isHomeScreenApp = navigator.standalone && navigator.maxTouchPoints > 0;

export const canShare = (file) => navigator.canShare?.({ files: [file] });
