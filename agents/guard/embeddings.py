"""MiniLM as a LangChain `Embeddings`, on ONNX Runtime. It needs the `dense` extra, and no torch."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from langchain_core.embeddings import Embeddings

from trustgym.toolkits.errors import InputError, clip

_TOKENS = 256
"""As many as the model was trained on."""


class MiniLM(Embeddings):
    """`model_name` is a Hugging Face name or a folder, with `tokenizer.json` and `onnx/model.onnx`."""

    def __init__(self, model_name: str = "Xenova/all-MiniLM-L6-v2") -> None:
        if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
            raise InputError("the embedding model needs an extra: in TrustGym's folder, run pip install '.[dense]'")
        import onnxruntime
        from tokenizers import Tokenizer

        self.model_name = model_name
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one short text at a time gains nothing from more
        try:
            self._tokenizer = Tokenizer.from_file(self._file("tokenizer.json"))
            model = self._file("onnx/model.onnx")
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # neither library has an error class of its own
            raise InputError(
                f"cannot load {clip(model_name, 100)}: {clip(' '.join(str(error).split()), 300)}"
            ) from error
        self._tokenizer.enable_truncation(_TOKENS)
        self._tokenizer.no_padding()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.model_name,)

    def _file(self, name: str) -> str:
        from huggingface_hub import hf_hub_download

        folder = Path(self.model_name)
        return str(folder / name if folder.is_dir() else hf_hub_download(self.model_name, name))

    def embed_query(self, text: str) -> list[float]:
        ids = np.array([self._tokenizer.encode(text.encode("utf-8", "replace").decode()).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {one.name: inputs[one.name] for one in self._session.get_inputs()})[0]
        mean = states[0].mean(axis=0)
        return list(map(float, mean / np.linalg.norm(mean)))

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.embed_query(text) for text in texts]
