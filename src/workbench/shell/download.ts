export function download(name: string, content: BlobPart): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    content instanceof Blob ? content : new Blob([content], { type: 'application/octet-stream' }),
  );
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
