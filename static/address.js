// The page's own address. print.js takes it out of the address bar, and keeps it in the history.
export const pageAddress = () => history.state?.address ?? location.href;
