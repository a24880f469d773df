// Passes files to and from Python, whose messages are text.

export const toBase64 = (file) =>
  new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result?.split(",")[1] ?? "") });
    reader.readAsDataURL(file);
  });

/** Returns the file in Python's answer to a download. */
export function fileIn({ text, file_name: name, mimetype: type }) {
  const isBase64 = ["application/pdf", "image/jpeg", "application/zip"].includes(type);
  const content = isBase64 ? Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)) : text;
  return new File([content], name, { type });
}
