// Run by playground.sh. It works the page as a user would, by labels and roles.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { after, before, test } = require("node:test");
const { chromium } = require("playwright-core");

const { RNGD_URL, KEYED_URL, KEY, CHROMIUM, SCREENSHOTS } = process.env;
const DESKTOP = { viewport: { width: 1200, height: 800 } };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let browser;

before(async () => {
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
});
after(() => browser.close());

const fetchJson = async (path) => (await fetch(RNGD_URL + path)).json();

class Playground {
  constructor(page) {
    this.page = page;
    this.view = page.locator(".view:visible");
  }

  field(label) {
    return this.view.getByLabel(label, { exact: true });
  }

  async settle() {
    await this.page.waitForFunction(() =>
      document.querySelector(".view:not([hidden])") && !document.querySelector("[aria-busy]"));
  }

  async open(name) {
    await this.page.getByRole("link", { name }).click();
    await this.page.locator("[aria-current]", { hasText: name }).waitFor();
  }

  async choose(label, value) {
    await this.field(label).selectOption(value);
    await this.settle();
  }

  async type(label, text) {
    await this.field(label).fill(text);
    await this.field(label).press("Enter");
    await this.settle();
  }

  async enterKey(key) {
    await this.page.getByLabel("Key").fill(key);
    await this.page.keyboard.press("Enter");
  }

  async errors() {
    return (await this.view.locator(".error").allTextContents()).join("");
  }

  errorBeside(label) {
    return this.field(label).locator("xpath=following-sibling::*[@role='alert']").textContent();
  }

  fact(term) {
    return this.view.locator(`dt:text-is("${term}") + dd`).textContent();
  }

  /** The share of the drawn bars' area that the drawn law fails to match; null if there is none. */
  gapToLaw() {
    return this.view.locator(".chart svg svg").evaluate((plot) => {
      const bars = [...plot.querySelectorAll("rect")].map((bar) => bar.getBBox());
      const dots = [...plot.querySelectorAll("circle")].map((dot) =>
        [dot.cx.baseVal.value, dot.cy.baseVal.value]);
      const line = plot.querySelector("path")?.getAttribute("d").slice(1).split(/[ML]/)
        .map((point) => point.split(" ").map(Number));
      const law = line ?? dots;
      if (law.length === 0) return null;

      let [gap, area] = [0, 0];
      for (const { x, y, width, height } of bars) {
        const off = ([at]) => Math.abs(at - x - width / 2);
        gap += Math.abs(law.reduce((a, b) => (off(a) < off(b) ? a : b))[1] - y);
        area += height;
      }
      return gap / area;
    });
  }

  async assertFitsLaw(what) {
    const gap = await this.gapToLaw();
    assert(gap !== null && gap < 0.1, `${what} is ${gap} from its law`);
  }

  async screenshot(name) {
    if (!SCREENSHOTS) return;
    await this.page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: true });
  }
}

/** A test on a fresh page, which must raise no error, break no policy and call no other origin. */
function scenario(name, steps, { url = RNGD_URL, ...options } = {}) {
  test(name, async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ ...DESKTOP, permissions, ...options });
    const faults = [];

    t.after(() => page.close());
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      const isRefusal = /status of 4\d\d/.test(message.text());
      if (message.type() === "error" && !isRefusal) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(url) || request.url().includes(KEY)) faults.push(request.url());
    });
    await page.goto(url);
    const ui = new Playground(page);
    if (url === RNGD_URL) await ui.settle();
    await steps(ui, page);
    assert.deepEqual(faults, []);
  });
}

scenario("every distribution's histogram lies under its law", async (ui) => {
  const { distributions } = await fetchJson("/v1/distributions");
  for (const { name, log_density, one_axis } of distributions) {
    await ui.choose("distribution", name);
    assert.equal(await ui.errors(), "", name);
    assert.equal(await ui.view.getByRole("heading").textContent(), name);
    const gap = await ui.gapToLaw();
    assert.equal(gap !== null, log_density !== null, name);
    assert(one_axis || gap < 0.1, `${name} is ${gap} from its law`);
    await ui.screenshot(name);
  }
});

scenario("every engine draws with the fields that its form starts with", async (ui) => {
  for (const { name } of (await fetchJson("/v1/engines")).engines) {
    await ui.choose("engine", name);
    assert.equal(await ui.errors(), "", name);
    await ui.assertFitsLaw(name);
  }
});

scenario("extreme parameters give a true picture, or say that there is none", async (ui) => {
  await ui.choose("distribution", "truncated-normal");
  await ui.type("max", "");
  await ui.type("min", "1000");
  await ui.assertFitsLaw("a far tail");
  await ui.screenshot("far-tail");

  await ui.choose("distribution", "binomial");
  await ui.type("n", "1e9");
  await ui.assertFitsLaw("a wide binomial");
  await ui.screenshot("wide");
  await ui.type("n", "9e15");
  assert.match(await ui.view.textContent(), /No density can be drawn/);
  await ui.type("p", "0");
  assert.equal(await ui.fact("mean"), "0");
  await ui.type("count", "0");
  assert.equal(await ui.fact("values"), "0");
});

scenario("formulas follow the rules of arithmetic", async (_, page) => {
  const at3 = (formula) => page.evaluate(async (text) => {
    const { compile } = await import("./assets/formula.js");
    return compile(text, new Map([["a_b", 2], ["list", [5, 6, 7, 8]]]))?.(3);
  }, formula);
  const cases = {
    "1 - x - a_b": -4, "-x^2": -9, "2^x^2": 512, "12 / x / 2": 2, "(1 + x) * 2.5e-1": 1,
    "list[x] + list[x + 1]": 8, "0 * log(0)": 0, "lgamma(x + 2)": Math.log(24),
    "lgamma(0.5)": Math.log(Math.PI) / 2,
  };

  for (const [formula, expected] of Object.entries(cases)) {
    assert(Math.abs((await at3(formula)) - expected) < 1e-9, formula);
  }
  assert.equal(await at3("absent * x"), undefined);
  for (const formula of ["(x", "x x", "x +"]) await assert.rejects(at3(formula), /SyntaxError/);
});

scenario("a density with a pole is scaled truly", async (_, page) => {
  const ratios = await page.evaluate(async () => {
    const { compile } = await import("./assets/formula.js");
    const { density, histogram } = await import("./assets/histogram.js");
    // Evenly spaced quantiles of the density 0.1 x^-0.9 on (0, 1).
    const values = Array.from({ length: 1e5 }, (_, i) => ((i + 0.5) / 1e5) ** 10);
    const law = density(compile("-0.9 * log(x)", new Map()), histogram(values, false, {}), false);
    return law.map(([x, y]) => y / (0.1 * x ** -0.9));
  });
  assert(ratios.length > 100 && ratios.every((ratio) => Math.abs(ratio - 1) < 0.01));
});

scenario("an error stands beside its field, as text, until it is mended", async (ui) => {
  await ui.choose("distribution", "normal");
  await ui.type("std", "<b>1</b>");
  assert.match(await ui.errorBeside("std"), /<b>1<\/b>/);
  assert.equal(await ui.field("std").getAttribute("aria-invalid"), "true");
  await ui.screenshot("error");
  await ui.type("std", "2");
  assert.equal(await ui.errors(), "");
  await ui.type("count", "1e9");
  assert.match(await ui.errorBeside("count"), /up to 1e6/);
});

scenario("every special function is plotted", async (ui) => {
  await ui.open("Functions");
  for (const { name, complex } of (await fetchJson("/v1/special")).functions) {
    await ui.choose("function", name);
    assert.equal(await ui.errors(), "", name);
    const lines = ui.view.locator('.chart svg svg path[d*="L"]');
    assert.equal(await lines.count(), complex ? 2 : 1, name);
    if (complex) await ui.screenshot(`function-${name}`);
  }
  await ui.choose("function", "gamma");
  await ui.type("x from", "-4");
  const path = await ui.view.locator(".chart svg svg path").getAttribute("d");
  assert(path.split("M").length > 5, "the line must break at each pole");
  await ui.screenshot("poles");
  await ui.type("x to", "-100");
  assert.match(await ui.errorBeside("x to"), /must be above/);
});

scenario("a stream is created, listed and drawn from", async (ui) => {
  await fetch(`${RNGD_URL}/v1/streams/trial?sealed=true`, { method: "PUT" });
  await ui.open("Streams");
  await ui.type("name", "a/b");
  assert.match(await ui.errorBeside("name"), /starts with a letter/);
  await ui.field("seed").fill("18446744073709551615");
  await ui.type("name", "sim");
  assert.match(await ui.view.locator("tbody").textContent(), /sim.*18446744073709551615/);
  assert.equal(await ui.view.getByRole("row", { name: "trial" }).textContent(), "trialsealed");
  await ui.screenshot("streams");

  await ui.view.getByRole("button", { name: "Draw from sim" }).click();
  await ui.page.locator("#sample-view:visible").waitFor();
  await ui.settle();
  assert.equal(await ui.fact("next position"), "20000");
  await ui.choose("distribution", "normal");
  assert.equal((await fetchJson("/v1/streams/sim")).position, "20000");
});

scenario("a key is asked for, and the copied code runs without holding it", async (ui, page) => {
  const runners = {
    curl: ["sh", "-c"],
    Python: ["python3", "-c"],
    JavaScript: ["node", "--input-type=module", "-e"],
  };
  const options = { env: { ...process.env, RNGD_KEY: KEY }, encoding: "utf8", stdio: "pipe" };

  async function eachSnippetPrints(expected) {
    for (const [name, [program, ...flags]] of Object.entries(runners)) {
      await ui.view.getByRole("button", { name }).click();
      await ui.view.getByRole("button", { name: "Copy", exact: true }).click();
      await ui.view.getByRole("button", { name: "Copied", exact: true }).waitFor();
      const code = await page.evaluate(() => navigator.clipboard.readText());
      assert(!code.includes(KEY));
      assert(execFileSync(program, [...flags, code], options).includes(expected), code);
    }
  }

  await page.getByText("Enter a key above").waitFor();
  await ui.enterKey("wrong");
  await page.getByText("wrong or revoked").waitFor();
  await ui.screenshot("key");
  await ui.enterKey(KEY);
  await ui.settle();
  await ui.type("count", "1");
  await eachSnippetPrints((await ui.view.textContent()).match(/First values: (-?0\.\d+)/)[1]);

  await ui.open("Streams");
  await ui.field("seed").fill("987654321");
  await ui.type("name", "copied");
  await eachSnippetPrints("987654321");
  assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
}, { url: KEYED_URL });

scenario("the keyboard alone changes the distribution and the view", async (ui, page) => {
  async function tabTo(target, key) {
    for (let presses = 0; !(await target.evaluate((node) => node.matches(":focus"))); presses++) {
      assert(presses < 20, "the keyboard does not reach it");
      await page.keyboard.press(key);
    }
  }

  await tabTo(ui.field("distribution"), "Tab");
  await page.keyboard.press("ArrowDown");
  await ui.settle();
  const { distributions } = await fetchJson("/v1/distributions");
  assert.equal(await ui.view.getByRole("heading").textContent(), distributions[1].name);
  await tabTo(page.getByRole("link", { name: "Functions" }), "Shift+Tab");
  await page.keyboard.press("Enter");
  await ui.field("function").waitFor();
});

scenario("each view fits a phone, in the dark", async (ui, page) => {
  for (const name of ["Sample", "Functions", "Streams"]) {
    await ui.open(name);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
    await ui.screenshot(`phone-${name.toLowerCase()}`);
  }
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert(background.match(/\d+/g).every((level) => level < 64), background);
}, { ...PHONE, colorScheme: "dark" });
