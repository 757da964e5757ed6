ARG NODE_IMAGE=node:24-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /source
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --loglevel=error
COPY . .
RUN npm pack --loglevel=error \
  && npm install --global --prefix /opt/actgate --ignore-scripts --no-audit ./actgate-*.tgz

FROM ${NODE_IMAGE}
# The executor needs git, and tini reaps what a killed git leaves behind.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/* \
  && install --directory --owner=node --group=node --mode=700 /data
COPY --from=build /opt/actgate /opt/actgate
ENV PATH=/opt/actgate/bin:$PATH ACTGATE_DATA=/data
# The user "node". Kubernetes can tell that it is not root only from the number.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 4870
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
  CMD ["node", "--eval", "fetch('http://127.0.0.1:4870/api/ready').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "actgate"]
CMD ["serve", "--host", "0.0.0.0"]
