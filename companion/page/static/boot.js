// Starts the page, or says that the browser is too old for it. Any browser can read this file.

// It came with Chromium 85, Safari 14 and Firefox 79, as did the newest syntax in the page.
if (window.Promise && "any" in Promise) {
  // biome-ignore lint/correctness/noInnerDeclarations: the oldest browsers have only var
  var main = document.createElement("script");
  main.type = "module";
  main.src = "/static/main.js";
  document.head.appendChild(main);
} else {
  document.getElementsByTagName("h1")[0].removeAttribute("hidden");
}
