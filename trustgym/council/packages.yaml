# A fixed table, and not what happens to be installed: a project then gets the same findings on every machine.
same_name: >-
  accelerate aequitas aif360 aiofiles aiohttp albumentations alembic altair anthropic av bcrypt bokeh boto3 captum
  catboost celery cffi chardet click colorama cryptography dash datasets deepface diffprivlib diffusers django dlib
  docx2txt dowhy easyocr eli5 evaluate evidently exifread fairlearn faker fastai fastapi filelock flask flask_cors
  flask_login flask_sqlalchemy flax gensim gradio gunicorn h5py httpx huggingface_hub hypothesis imagehash imageio
  imutils jax jinja2 joblib jsonschema keras kornia langchain langdetect librosa lightgbm lightning lime loguru lxml
  markdown markupsafe marshmallow matplotlib mediapipe mlflow moviepy mtcnn networkx nltk numba numpy onnx onnxruntime
  opacus openai openpyxl optuna packaging pandas passlib pdfplumber piexif plotly polars presidio_analyzer
  presidio_anonymizer prometheus_client psutil psycopg pyarrow pydantic pydantic_settings pydub pymongo pymupdf pypdf
  PyPDF2 pytesseract pytest pytorch_lightning rapidfuzz redis regex reportlab requests rich safetensors scipy seaborn
  sentence_transformers setuptools shap soundfile spacy sqlalchemy starlette statsmodels streamlit structlog sympy
  tabulate tenacity tensorboard tensorflow tensorflow_datasets tensorflow_hub textblob tiktoken timm tokenizers toml
  torch torchaudio torchmetrics torchvision tqdm transformers typer typing_extensions ultralytics unidecode urllib3
  uvicorn wandb werkzeug xgboost face_recognition facenet_pytorch pytz pygments IPython
other_name:
  Crypto: pycryptodome
  PIL: pillow
  art: adversarial-robustness-toolbox
  attr: attrs
  attrs: attrs
  bs4: beautifulsoup4
  cv2: opencv-python
  dateutil: python-dateutil
  docx: python-docx
  dotenv: python-dotenv
  faiss: faiss-cpu
  ffmpeg: ffmpeg-python
  fitz: pymupdf
  imblearn: imbalanced-learn
  jose: python-jose
  jwt: pyjwt
  magic: python-magic
  mpl_toolkits: matplotlib
  pdfminer: pdfminer.six
  psycopg2: psycopg2-binary
  pytorch_grad_cam: grad-cam
  pywt: pywavelets
  skimage: scikit-image
  sklearn: scikit-learn
  yaml: pyyaml
# Gone from current releases, each with what to use in its place.
retired:
  asynchat: asyncio
  asyncore: asyncio
  audioop: numpy
  cgi: urllib.parse or email.message
  distutils: setuptools
  imghdr: PIL
  imp: importlib
  pipes: shlex
  pkg_resources: importlib.metadata
  smtpd: aiosmtpd
  sndhdr: soundfile
  flask.ext: the extension's own module
  keras.wrappers.scikit_learn: scikeras
  scipy.misc.imread: imageio
  scipy.misc.imresize: PIL
  sklearn.cross_validation: sklearn.model_selection
  sklearn.datasets.load_boston: another data set
  sklearn.externals.joblib: joblib
  sklearn.grid_search: sklearn.model_selection
  sklearn.metrics.plot_confusion_matrix: sklearn.metrics.ConfusionMatrixDisplay
  sklearn.preprocessing.Imputer: sklearn.impute.SimpleImputer
  tensorflow.contrib: tensorflow.keras
# Importing these standard modules does nothing else, so the names that are taken from them can be looked up.
inspected: >-
  abc argparse base64 collections collections.abc concurrent.futures contextlib copy csv dataclasses datetime decimal
  enum fractions functools hashlib hmac io itertools json logging math operator pathlib random re secrets statistics
  string tempfile textwrap time typing unittest unittest.mock urllib.parse uuid
