export async function slither() {
  return { ok: false, summary: '', output: '' }
}
