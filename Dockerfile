# `xlsim serve` on a CPU, with the base model built in. See docs/serve.md.
FROM python:3.11-slim AS build
RUN python -m venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH XLSIM_CACHE=/opt/xlsim
# PyPI's torch brings several gigabytes of CUDA.
RUN pip install --no-cache-dir --index-url https://download.pytorch.org/whl/cpu torch
COPY . /source
RUN pip install --no-cache-dir "/source[serve]"
# The first use builds the model in XLSIM_CACHE. What it downloads for that stays in this stage.
RUN xlsim compare "他来了。" "ئۇ كەلدى."

FROM python:3.11-slim
RUN useradd --create-home --uid 1000 xlsim && install -d -o xlsim -m 700 /data
COPY --from=build /opt/venv /opt/venv
COPY --from=build --chown=xlsim /opt/xlsim /opt/xlsim
ENV PATH=/opt/venv/bin:$PATH XLSIM_CACHE=/opt/xlsim
USER xlsim
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=2m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
# It refuses to start on this address without XLSIM_TOKEN.
ENTRYPOINT ["xlsim", "serve", "--host", "0.0.0.0", "--data", "/data"]
