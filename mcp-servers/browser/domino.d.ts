// The package's own types are declared under its former name.
export function createDocument(html: string): Document;
