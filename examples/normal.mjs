// Five normal values with fetch. Run: node normal.mjs
const url = process.env.RNGD_URL ?? "http://127.0.0.1:7464";

const response = await fetch(`${url}/v1/sample/normal?seed=42&count=5`);
const reply = await response.json();
if (!response.ok) throw new Error(reply.detail);
console.log(reply.values.join("\n"));
