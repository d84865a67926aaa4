// What web/build tells the service worker, and then the other workers.

declare const VERSION: string;
declare const FILES: string[];

declare const bindings: { __wbg_set_wasm(exports: WebAssembly.Exports): void; cause_of_trap(): string | undefined };
