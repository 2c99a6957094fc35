# One image for every container of ours in docker-compose.yml. Build it from the root of the checkout.
FROM node:22-bookworm-slim AS build
WORKDIR /src
# All of it: the install needs every package.json, the lockfile and patches/.
COPY . .
RUN npm run build

FROM node:22-bookworm-slim
# The broker's container runs nats-server; `backup` and `restore` run PostgreSQL's client programs.
RUN apt-get update \
  && apt-get install --yes --no-install-recommends nats-server postgresql-client-15 \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /var/lib/countersign /var/lib/postgres-setup \
  && ln -s /opt/countersign/dist/countersign.js /usr/local/bin/countersign
COPY --from=build /src/package.json /opt/countersign/package.json
COPY --from=build /src/LICENSE /opt/countersign/LICENSE
COPY --from=build /src/dist /opt/countersign/dist
USER node
ENTRYPOINT ["countersign"]
CMD ["--help"]
