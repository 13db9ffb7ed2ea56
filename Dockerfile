FROM node:26-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . ./
RUN npm run build

FROM node:26-slim
ENV NODE_ENV=production
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts --cache=.npm-cache && rm -rf .npm-cache
COPY bin ./bin
COPY --from=build /app/dist ./dist
# The only folder that the service can write, and only embedded Postgres uses it.
RUN install -d -o node -g node .pdfrelay
ENV HOST=0.0.0.0
USER node
EXPOSE 3000
# Liveness, not readiness: restarting the container cures no outage of Postgres or Kafka.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/health/live`).then((r) => process.exit(r.ok ? 0 : 1), () => process.exit(1))"]
ENTRYPOINT ["node", "bin/pdfrelay-webhooks.js"]
CMD ["serve"]
