// Types that are too long for a JSDoc comment. "#api" is generated from the OpenAPI document by `npm run check`.

import type { paths } from "#api";

type Method = "get" | "post" | "put" | "patch" | "delete";

/** A method and a path, as /docs shows them: "GET /v1/bundles/{id}". */
export type Route = {
  [P in keyof paths]: { [M in Method]: paths[P][M] extends { responses: unknown } ? `${Uppercase<M>} ${P}` : never }[Method];
}[keyof paths];

type Operation<R> = R extends `${infer M} ${infer P extends keyof paths}` ? paths[P][Lowercase<M> & Method] : never;
type Parameter<R, Place extends string> = Operation<R> extends { parameters: { [K in Place]?: infer T } } ? NonNullable<T> : never;
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : never;
type Responses<R> = Operation<R> extends { responses: infer T } ? T : never;

/** Any value of a query may be text, as it is in the page's own URL. One that is null is left out. */
export type Query<R> = { [K in keyof Parameter<R, "query">]?: Parameter<R, "query">[K] | string | null };
export type Body<R> = Operation<R> extends { requestBody?: infer T } ? Json<NonNullable<T>> : never;
export type Result<R> = Json<Responses<R>[keyof Responses<R> & (200 | 201 | 202)]>;

export type Address<R> = { query?: Query<R> } & ([Parameter<R, "path">] extends [never] ? unknown : { path: Parameter<R, "path"> });
export type Options<R> = Address<R> & { json?: Body<R>; body?: BodyInit; signal?: AbortSignal };

type Subject<S> = S extends `${string} ${infer Rest}` ? Subject<Rest> : S;
type Tag<S> = S extends `${infer T}#${string}` ? Tag<T> : S extends `${infer T}.${string}` ? Tag<T> : S extends `${infer T}[${string}` ? Tag<T> : S;

/** The element that a selector finds: "#key input[name=key]" finds an HTMLInputElement, because it names the tag. */
export type Selected<S> = Tag<Subject<S>> extends infer T extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[T] : HTMLElement;
