// What every page needs. The table screen has no links to files, and takes only print.js.
import "./files.js";
import "./print.js";
