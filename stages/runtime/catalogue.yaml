# Everything that sidlab downloads. A path is inside the data folder; an archive is a .tar.gz that holds its path.
ambient:
  - path: ambient/aircraft.mp3
    size: 345497
    sha256: "171d08fbc97bd3311faa0e01e4da4e3585a3fb89138b84a3d9a55155ad02e1b4"
    url: https://raw.githubusercontent.com/trynoice/android-app/b50c5148cfe4f525bf1a3aaad823a7d5751d2482/app/src/main/assets/airplane_inflight.mp3
    credit: "digifishmusic, freesound.org/s/47254 (matched by title in the Noice app's credits; licence on that page)"
  - path: ambient/car.mp3
    size: 620571
    sha256: "0684d540946e35d12df9a25b107818c16a741fb59b39b788a0be5b9fe55e7d00"
    url: https://raw.githubusercontent.com/trynoice/android-app/b50c5148cfe4f525bf1a3aaad823a7d5751d2482/app/src/main/assets/electric_car_0.mp3
    credit: "tferrino, freesound.org/s/405285 (matched by title in the Noice app's credits; licence on that page)"
  - path: ambient/chat.mp3
    size: 631511
    sha256: "eb531febb59d13dfbdfcd9a8dfcfcbd0bccaeb50cd0335b4cc268639618962b4"
    url: https://raw.githubusercontent.com/trynoice/android-app/b50c5148cfe4f525bf1a3aaad823a7d5751d2482/app/src/main/assets/quiet_conversation_0.mp3
    credit: "tfsound, freesound.org/s/82171 (matched by title in the Noice app's credits; licence on that page)"
  - path: ambient/office.mp3
    size: 624941
    sha256: "0a29ac8688a4ae8440f85670c7f43fbaf67cd85e8af97dcce37c6c9797e07ca4"
    url: https://raw.githubusercontent.com/trynoice/android-app/b50c5148cfe4f525bf1a3aaad823a7d5751d2482/app/src/main/assets/office_0.mp3
    credit: "Nightwatcher98, freesound.org/s/407292 (matched by title in the Noice app's credits; licence on that page)"
  - path: ambient/rails.mp3
    size: 2631953
    sha256: "2846ddbe3401bc5a0bc19cad21aa71f71e6496974f8b6b1b795b7568db39395e"
    url: https://raw.githubusercontent.com/trynoice/android-app/b50c5148cfe4f525bf1a3aaad823a7d5751d2482/app/src/main/assets/moving_train.mp3
    credit: "YOH, freesound.org/s/170866 (matched by title in the Noice app's credits; licence on that page)"
  - path: ambient/restaurant.ogg
    size: 265612
    sha256: "397b5d95f06df69ba2989147cf9c37a417b2dc5950c1a16fbe6be6fa372d25ef"
    url: https://raw.githubusercontent.com/rafaelmardojai/blanket/8b1c27aedde1d6ad8053ce5ad351a2924bcdb766/data/resources/sounds/coffee-shop.ogg
    credit: "stephan, soundbible.com/1664-Restaurant-Ambiance.html, public domain"
  - path: ambient/street.ogg
    size: 359659
    sha256: "3e9a574a0d93f75872e0f37304c622e6cb76b28714deb1a50af666293105ae75"
    url: https://raw.githubusercontent.com/rafaelmardojai/blanket/8b1c27aedde1d6ad8053ce5ad351a2924bcdb766/data/resources/sounds/city.ogg
    credit: "gezortenplotz, edited by Porrumentzio, freesound.org/s/44796, CC BY"
  - path: ambient/train.ogg
    size: 126212
    sha256: "b749ecf8f04842075c061e2f5572c85b2827d9ecc0670476f3339a9288bb4d71"
    url: https://raw.githubusercontent.com/rafaelmardojai/blanket/8b1c27aedde1d6ad8053ce5ad351a2924bcdb766/data/resources/sounds/train.ogg
    credit: "SDLx, freesound.org/s/259988, CC BY 3.0"
rooms:
  - path: rooms/bathroom.mat
    size: 213429
    sha256: "21a78a5b0da4bd541d0e366a4d0cc8426ed8c59cdaab76039d615515a36a8401"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_bathroom_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/corridor.mat
    size: 799705
    sha256: "881f48e90c5000107c32a87ed0db8c8a80ac8bc1edf78f9d11c404ed07e57a45"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_corridor_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/kitchen.mat
    size: 286680
    sha256: "7745d782f838f0ce29f89311776a3bb61eed900b114704003308b6037d59d419"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_kitchen_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/lecture1.mat
    size: 240033
    sha256: "66737d16931daa5cb79ac88452085e88d0ac2be0c11f3d2cbfeb9ed4442c9062"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_lecture1_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/lecture.mat
    size: 268492
    sha256: "be0186765d8efa6c8601496c3b23358c465a2c5e50f7f4b14511994052d983d3"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_lecture_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/meeting.mat
    size: 127492
    sha256: "19b9c2de1860d06e1ac4277da508cc766e9ef85a1652aca315d77603a2a3f6a5"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_meeting_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/office.mat
    size: 306792
    sha256: "12ed9293545dee14d80dafecb230f0e6e589e8aedc8f6e85fb385d293dc0d838"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_office_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/stairway1.mat
    size: 709642
    sha256: "853b8ccf9bf8c221c4c807d2a397b138c4c42b878504061104e2f261328bde6c"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_stairway1_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/stairway2.mat
    size: 290971
    sha256: "1e8a009c7e4e41f1c8930d2bd9f6610a9cf5932f7650a12af5b0c264ef35f09d"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_stairway2_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
  - path: rooms/stairway.mat
    size: 299862
    sha256: "bbdbb048376b9d914f1c48cca7c66c4fe5d2fc9381c50697ad0351d32020d546"
    url: https://raw.githubusercontent.com/ShotaroUeji/creating_sofa_air/5c08d22238f6842091b63d9593d52853a4b4e47f/data/air_phone_stairway_hfrp_0.mat
    credit: "Aachen Impulse Response database (Jeub et al., RWTH Aachen), MIT"
microphones:
  - path: microphones/Altec_670A.wav
    size: 53458
    sha256: "2ae44f3f5ad531c7da8daeb5e77225a0cc189a5673d78ad57ec998d616102bbf"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/Altec_670A.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/BBCmarconi_B.wav
    size: 58525
    sha256: "bb345e137b3114d69882c8003cf92c7706ab3abbbb9ad68b78fcf998370517ca"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/BBCmarconi_B.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/EMI_ribbon.wav
    size: 53461
    sha256: "5d1126cc53a1d94a2c4172ec4e7e74b8515e94f41831654be42b09d9b9d11e3c"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/EMI_ribbon.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/Grampian_GR2.wav
    size: 53467
    sha256: "e8e7b278ccddc5123f3d743443386a3363b6ec2952e9f0bf892deef64f0963c4"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/Grampian_GR2.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/IR_GaumontKalee.wav
    size: 67106
    sha256: "adba06945cb461be56c15fd66aeaf1dbbf394fc6414982f7d28f36848173de86"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/IR_GaumontKalee.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/IR_OktavaMK18_Overload.wav
    size: 67106
    sha256: "ac366eab565efca7ca79b17e59fe1431098b57defe0fe7231e841248a1a97926"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/IR_OktavaMK18_Overload.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/IR_STC4033_Cardioid.wav
    size: 67106
    sha256: "73ca6eca16426b184bc33551e7fd1ab2895f73981b7c31d036d33b9ab911fde5"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/IR_STC4033_Cardioid.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/Melodium_Model12.wav
    size: 53479
    sha256: "d8d48206bc8fe4e4356d7c60cb7a22599a1a37cc6fcd4e1a670f177711a208c0"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/Melodium_Model12.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/RCA_77DX_2.wav
    size: 53473
    sha256: "5ac38c7249eec8bba5c3be0045b1f1647b1d27267c224130ba795bff5dadd3c2"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/RCA_77DX_2.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/Reslo_RV.wav
    size: 58528
    sha256: "a916b47d8cdfd35006974d13055e8d56f61dd8d92fb2567a3e938f8de26d1232"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/Reslo_RV.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
  - path: microphones/Telefunken_M201.wav
    size: 53473
    sha256: "2788bf08ab59a13c5fd52cb6e4a7f2d1197338f3b03663b926d6279cb115e8f8"
    url: https://raw.githubusercontent.com/fschmid56/cpjku_dcase23/2e20abaa64264f227c50696e5a43d4c706543ff4/datasets/dirs/Telefunken_M201.wav
    credit: "Microphone Impulse Response Project (Xaudia), Creative Commons"
campplus:
  - path: models/campplus.onnx
    size: 28281164
    sha256: "aa3cfc16963a10586a9393f5035d6d6b57e98d358b347f80c2a30bf4f00ceba2"
    url: https://huggingface.co/csukuangfj/speaker-embedding-models/resolve/0743f301363dec56491a490f6d6cbc9d67f9a3bf/3dspeaker_speech_campplus_sv_zh_en_16k-common_advanced.onnx
    credit: "CAM++ (Wang et al., Interspeech 2023), 3D-Speaker's weights, Apache 2.0, exported by sherpa-onnx"
librispeech:
  - path: LibriSpeech/test-clean
    size: 346663984
    sha256: "39fde525e59672dc6d1551919b1478f724438a95aa55f874b576be21967e6c23"
    url: https://www.openslr.org/resources/12/test-clean.tar.gz
    credit: "LibriSpeech (Panayotov, Chen, Povey, Khudanpur), CC BY 4.0"
    archive: true
speechocean762:
  - path: speechocean762
    size: 520810923
    sha256: "876c34b828c2ebcc35ba2ff1ba5947d50e6b0162fc4a4af91db0942422b3bdd5"
    url: https://www.openslr.org/resources/101/speechocean762.tar.gz
    credit: "speechocean762 (Zhang et al.)"
    archive: true
