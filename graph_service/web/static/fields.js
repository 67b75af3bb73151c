// A form's fields as the JSON body of a request. docs/operate/jobs.md has the rules.

/** Resolves to `body`, with the value of each named field put in at its name. */
export async function withFields(body, fields) {
  for (const field of fields) {
    if (!field.name || field.matches(":disabled")) continue;
    const isList = field.name.endsWith("[]");
    const path = field.name.replace(/\[\]$/, "").split(".");
    const value = await valueOf(field, isList);
    const holder = () => holderOf(body, path);
    if (isList) {
      const list = (holder()[path.at(-1)] ??= []);
      if (value !== undefined) list.push(value);
    } else if (value !== undefined) {
      holder()[path.at(-1)] = value;
    }
  }
  return body;
}

/** The object or list that holds the last part of a dotted name. A part that is a number indexes a list. */
function holderOf(body, path) {
  let holder = body;
  for (const [index, part] of path.slice(0, -1).entries()) {
    holder = holder[part] ??= /^\d+$/.test(path[index + 1]) ? [] : {};
  }
  return holder;
}

/** Undefined for a field that is to be left out. */
async function valueOf(field, isList) {
  if (field.type === "file") {
    const files = await Promise.all([...field.files].map(encoded));
    if (!files.length) return undefined;
    return field.multiple ? files : files[0];
  }
  if (field.type === "checkbox" && !isList && !field.hasAttribute("value")) return field.checked;
  if (["checkbox", "radio"].includes(field.type) && !field.checked) return undefined;
  if (field.type === "select-multiple") return [...field.selectedOptions].map((option) => option.value);
  if ("split" in field.dataset) {
    return field.value.split(field.dataset.split || "\n").map((part) => part.trim()).filter(Boolean);
  }
  if (field.value.trim() === "") return "empty" in field.dataset ? JSON.parse(field.dataset.empty) : undefined;
  if (field.type === "number") return field.valueAsNumber;
  return "json" in field.dataset ? parsed(field) : field.value;
}

function parsed(field) {
  try {
    return JSON.parse(field.value);
  } catch {
    throw new Error(`${field.labels?.[0]?.textContent ?? field.name} is not valid JSON.`);
  }
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}
