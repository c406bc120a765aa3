// Calls each tool of "vitals mcp" with the official TypeScript client, which holds each answer to the tool's output
// schema, and prints the answers as one JSON object. Its arguments are the command to start.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command = "vitals", ...args] = process.argv.slice(2);
const client = new Client({ name: "vitals-test", version: "1" });
await client.connect(new StdioClientTransport({ command, args }));

const progress: (string | undefined)[] = [];

async function call(name: string, given: Record<string, unknown>): Promise<unknown> {
  const result = await client.callTool({ name, arguments: given }, { onprogress: ({ message }) => progress.push(message) });
  return result.isError ? { isError: true } : result.structuredContent;
}

const { tools } = await client.listTools();
const incidents = (await call("list_incidents", {})) as { items: { id: string; subject: Record<string, string> }[] };
const [first] = incidents.items;
console.log(
  JSON.stringify({
    instructions: client.getInstructions(),
    readOnly: tools.filter((tool) => tool.annotations?.readOnlyHint && tool.outputSchema).map((tool) => tool.name),
    incidents,
    byId: await call("diagnose", { id: first?.id }),
    bySubject: await call("diagnose", { ...first?.subject }),
    objects: await call("find_objects", { kind: "pods", limit: 1 }),
    failed: await call("wait", { ...first?.subject }),
    timedOut: await call("wait", { name: "deploy/absent", timeout: "1s" }),
    unknown: await call("diagnose", { name: "deploy/absent" }),
    progress,
  }),
);
await client.close();
