import { useQuery } from "@tanstack/preact-query";
import type { ComponentType } from "preact";
import { Empty, Loading } from "./widgets";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(name: string, load: () => Promise<ComponentType<Props>>) {
  return (props: Props) => {
    const { data: Loaded, error } = useQuery({ queryKey: ["code", name], queryFn: load, staleTime: Infinity, gcTime: Infinity });
    if (Loaded) return <Loaded {...props} />;
    if (!error) return <Loading />;
    // A browser remembers that an import failed, so only a reload tries again.
    return (
      <Empty tone="Missing" title={`The ${name} could not be loaded`}>
        Vitals may have been upgraded, or be out of reach. <button onClick={() => location.reload()}>Reload</button>
      </Empty>
    );
  };
}
