/**
 * Serves tarballs as the `@kernelport` scope on the loopback address. A package manager then resolves the packages'
 * real version ranges and peers, as it will once they are published.
 */
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

export interface Tarball {
  readonly manifest: { name: string; version: string };
  readonly bytes: Buffer;
}

export async function serveScope(tarballs: readonly Tarball[]) {
  const responses = new Map<string, string | Buffer>();
  const server = createServer((request, response) => {
    const body = responses.get(decodeURIComponent(request.url ?? ''));
    response.writeHead(body ? 200 : 404, { 'Cache-Control': 'no-store' }).end(body ?? '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  for (const { manifest, bytes } of tarballs) {
    const { name, version } = manifest;
    const path = `/${name}/-/${version}.tgz`;
    const dist = { tarball: url + path, integrity: `sha512-${createHash('sha512').update(bytes).digest('base64')}` };
    const versions = { [version]: { ...manifest, dist } };
    responses.set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
    responses.set(path, bytes);
  }
  return { npmrc: `@kernelport:registry=${url}\n`, close: () => server.close().closeAllConnections() };
}
