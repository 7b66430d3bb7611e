FROM python:3.13-slim-bookworm AS build
WORKDIR /source
COPY requirements.txt pins/build.txt ./
RUN pip install --no-cache-dir --no-deps --requirement build.txt \
    && python -m venv /opt/babcom \
    && /opt/babcom/bin/pip install --no-cache-dir --no-deps --requirement requirements.txt
COPY pyproject.toml README.md LICENSE ./
COPY bot bot
COPY rules rules
RUN pip wheel --no-cache-dir --no-deps --no-build-isolation --wheel-dir dist . \
    && /opt/babcom/bin/pip install --no-cache-dir --no-deps dist/babcom-*.whl \
    && /opt/babcom/bin/pip check

FROM python:3.13-slim-bookworm
RUN useradd --uid 10001 --no-create-home babcom \
    && install --directory --owner babcom --mode 700 /data
COPY --from=build /opt/babcom /opt/babcom
ENV PATH=/opt/babcom/bin:$PATH BABCOM_DB=/data/babcom.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["babcom"]
CMD ["run"]
