// Reads the catalogue's log-density formulas: numbers, names, + - * / ^, brackets, log(),
// lgamma(), list[x] and sum(list).

/** ln Γ(x) for x > 0, by Stirling's series. Elsewhere infinite, which gives a mass of zero. */
function lgamma(x) {
  if (x <= 0) return Infinity;
  let product = 1;
  for (; x < 10; x++) product *= x;
  const series = (1 / 12 - (1 / 360 - 1 / (1260 * x * x)) / (x * x)) / x;
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series - Math.log(product);
}

const FUNCTIONS = new Map([["log", Math.log], ["lgamma", lgamma]]);

const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  // In a density, 0 log 0 is 0.
  "*": (a, b) => (a === 0 || b === 0 ? 0 : a * b),
  "/": (a, b) => a / b,
  "^": (a, b) => a ** b,
};

/**
 * Turns a formula into a function of x, taking other names from the map `params`. Gives null if
 * it needs one that is not there. The function's `largestTerm` is the largest that it has yet
 * added or subtracted, from which the caller can judge the rounding error.
 */
export function compile(formula, params) {
  const tokens = formula.match(/[\d.]+(?:e[-+]?\d+)?|\w+|\S/gi) ?? [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const evaluate = Object.assign((x) => root(x), { largestTerm: 0 });
  let complete = true;

  function expect(token) {
    if (!take(token)) throw new SyntaxError(`expected ${token} in ${formula}`);
  }

  function enclosed(closing) {
    const inner = sum();
    expect(closing);
    return inner;
  }

  function atom() {
    if (take("(")) return enclosed(")");

    const token = tokens.shift() ?? "";
    if (!/^[\w.]/.test(token)) throw new SyntaxError(`expected a value in ${formula}`);
    if (/^[\d.]/.test(token)) return () => Number(token);
    if (token === "x") return (x) => x;
    if (FUNCTIONS.has(token)) {
      expect("(");
      // log(1 + t) must not lose a tiny t, as a huge factor may multiply it.
      const isNearOne = token === "log" && tokens[0] === "1" && ["+", "-"].includes(tokens[1]);
      if (isNearOne) tokens[0] = "0";
      const [apply, argument] = [isNearOne ? Math.log1p : FUNCTIONS.get(token), enclosed(")")];
      return (x) => apply(argument(x));
    }

    if (token === "sum") {
      expect("(");
      const list = enclosed(")");
      return () => list().reduce((total, element) => total + element, 0);
    }

    const value = params.get(token);
    complete &&= value !== undefined;
    if (!take("[")) return () => value;
    const index = enclosed("]");
    return (x) => value[index(x)] ?? 0;
  }

  const combine = (operator, left, right) => (x) => OPERATORS[operator](left(x), right(x));

  function power() {
    if (take("-")) return combine("-", () => 0, power());
    const base = atom();
    return take("^") ? combine("^", base, power()) : base;
  }

  function chain(operand, ...operators) {
    let left = operand();
    for (let operator; (operator = take(...operators));) left = combine(operator, left, operand());
    return left;
  }

  const watched = (term) => (x) => {
    const value = term(x);
    if (Number.isFinite(value)) {
      evaluate.largestTerm = Math.max(evaluate.largestTerm, Math.abs(value));
    }
    return value;
  };

  const product = () => chain(power, "*", "/");
  const sum = () => chain(product, "+", "-");
  // Only the outer terms count: x - mean may cancel, but does so exactly.
  const root = chain(() => watched(product()), "+", "-");

  if (tokens.length > 0) throw new SyntaxError(`unexpected ${tokens[0]} in ${formula}`);
  return complete ? evaluate : null;
}
