# The registry of methods. A stub, so that type checkers read it too.
from .ae_gmm import AEGMM as AEGMM
from .clustergan import ClusterGAN as ClusterGAN
from .dcn import DCN as DCN
from .dec import DEC as DEC
from .depict import DEPICT as DEPICT
from .diwac import DiWaC as DiWaC
from .diwac_literal import DiWaCLiteral as DiWaCLiteral
from .diwac_plus import DiWaCPlus as DiWaCPlus
from .evoc import EVoC as EVoC
from .finch import FINCH as FINCH
from .gar import GAR as GAR
from .genie import Genie as Genie
from .gewac import GeWaC as GeWaC
from .gmm import GMM as GMM
from .hdbscan import HDBSCAN as HDBSCAN
from .idec import IDEC as IDEC
from .imsat import IMSAT as IMSAT
from .kmeans import KMeans as KMeans
from .kmeans_lsa import LSAKMeans as LSAKMeans
from .leiden import Leiden as Leiden
from .n2d import N2D as N2D
from .spectral import Spectral as Spectral
from .temi import TEMI as TEMI
from .turtle import TURTLE as TURTLE
from .umap_kmeans import UMAPKMeans as UMAPKMeans
from .vade import VaDE as VaDE
from .ward import Ward as Ward

MODULES: dict[str, str]
