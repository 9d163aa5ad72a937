// Run by playground.sh. The tests share a process, so that Chromium starts once.
require("./charts.cjs");
require("./functions.cjs");
require("./snippets.cjs");
require("./streams.cjs");
require("./page.cjs");
