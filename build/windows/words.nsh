; The set-up's own words, in the window's languages. It takes that of Windows, or else the first.
; NSIS brings all its other words. The translations are model-made.

!insertmacro MUI_LANGUAGE English
LangString Welcome ${LANG_ENGLISH} "Rondelle turns your own pictures or words into a card game that you can print."
LangString WelcomeDetail ${LANG_ENGLISH} "It is installed for you alone. If you have an earlier Rondelle, this one takes its place, and your decks stay as they are."
LangString DecksStay ${LANG_ENGLISH} "Rondelle will be removed from this folder. Your decks stay, wherever you saved them."
LangString StillRunning ${LANG_ENGLISH} "Rondelle is still open. Save your deck, close Rondelle, and try again."
LangString Unwritable ${LANG_ENGLISH} "You may not write to this folder. Choose one of your own."
LangString TooOld ${LANG_ENGLISH} "Rondelle needs a 64-bit Windows 10 or newer."
LangString Deck ${LANG_ENGLISH} "Rondelle deck"

!insertmacro MUI_LANGUAGE German
LangString Welcome ${LANG_GERMAN} "Rondelle macht aus Ihren eigenen Bildern oder Wörtern ein Kartenspiel zum Ausdrucken."
LangString WelcomeDetail ${LANG_GERMAN} "Es wird nur für Sie installiert. Ein früheres Rondelle wird ersetzt, und Ihre Kartensätze bleiben, wie sie sind."
LangString DecksStay ${LANG_GERMAN} "Rondelle wird aus diesem Ordner entfernt. Ihre Kartensätze bleiben, wo immer Sie sie gespeichert haben."
LangString StillRunning ${LANG_GERMAN} "Rondelle ist noch geöffnet. Speichern Sie Ihren Kartensatz, schließen Sie Rondelle und versuchen Sie es erneut."
LangString Unwritable ${LANG_GERMAN} "Sie dürfen in diesen Ordner nicht schreiben. Wählen Sie einen eigenen."
LangString TooOld ${LANG_GERMAN} "Rondelle braucht Windows 10 oder neuer mit 64 Bit."
LangString Deck ${LANG_GERMAN} "Rondelle-Kartensatz"

!insertmacro MUI_LANGUAGE French
LangString Welcome ${LANG_FRENCH} "Rondelle transforme vos images ou vos mots en un jeu de cartes à imprimer."
LangString WelcomeDetail ${LANG_FRENCH} "Il est installé pour vous seulement. Il remplace toute version précédente, et vos jeux restent intacts."
LangString DecksStay ${LANG_FRENCH} "Rondelle sera supprimé de ce dossier. Vos jeux sont conservés, où que vous les ayez enregistrés."
LangString StillRunning ${LANG_FRENCH} "Rondelle est encore ouvert. Enregistrez votre jeu, fermez Rondelle et réessayez."
LangString Unwritable ${LANG_FRENCH} "Vous ne pouvez pas écrire dans ce dossier. Choisissez l’un des vôtres."
LangString TooOld ${LANG_FRENCH} "Rondelle nécessite Windows 10 ou plus récent, en 64 bits."
LangString Deck ${LANG_FRENCH} "Jeu Rondelle"

!insertmacro MUI_LANGUAGE Spanish
LangString Welcome ${LANG_SPANISH} "Rondelle convierte tus imágenes o palabras en un juego de cartas para imprimir."
LangString WelcomeDetail ${LANG_SPANISH} "Se instala solo para ti. Sustituye a cualquier versión anterior, y tus barajas quedan como están."
LangString DecksStay ${LANG_SPANISH} "Rondelle se quitará de esta carpeta. Tus barajas se conservan, estén donde estén."
LangString StillRunning ${LANG_SPANISH} "Rondelle sigue abierto. Guarda tu baraja, cierra Rondelle y vuelve a intentarlo."
LangString Unwritable ${LANG_SPANISH} "No puedes escribir en esta carpeta. Elige una de las tuyas."
LangString TooOld ${LANG_SPANISH} "Rondelle necesita Windows 10 o posterior, de 64 bits."
LangString Deck ${LANG_SPANISH} "Baraja de Rondelle"

!insertmacro MUI_LANGUAGE Italian
LangString Welcome ${LANG_ITALIAN} "Rondelle trasforma le tue immagini o parole in un gioco di carte da stampare."
LangString WelcomeDetail ${LANG_ITALIAN} "Viene installato solo per te. Sostituisce le versioni precedenti, e i tuoi mazzi restano come sono."
LangString DecksStay ${LANG_ITALIAN} "Rondelle sarà rimosso da questa cartella. I tuoi mazzi restano, ovunque tu li abbia salvati."
LangString StillRunning ${LANG_ITALIAN} "Rondelle è ancora aperto. Salva il mazzo, chiudi Rondelle e riprova."
LangString Unwritable ${LANG_ITALIAN} "Non puoi scrivere in questa cartella. Scegline una delle tue."
LangString TooOld ${LANG_ITALIAN} "Rondelle richiede Windows 10 o successivo, a 64 bit."
LangString Deck ${LANG_ITALIAN} "Mazzo di Rondelle"

!insertmacro MUI_LANGUAGE PortugueseBR
LangString Welcome ${LANG_PORTUGUESEBR} "O Rondelle transforma suas imagens ou palavras em um jogo de cartas para imprimir."
LangString WelcomeDetail ${LANG_PORTUGUESEBR} "Ele é instalado só para você. Substitui qualquer versão anterior, e seus baralhos ficam como estão."
LangString DecksStay ${LANG_PORTUGUESEBR} "O Rondelle será removido desta pasta. Seus baralhos ficam, onde quer que você os tenha salvado."
LangString StillRunning ${LANG_PORTUGUESEBR} "O Rondelle ainda está aberto. Salve seu baralho, feche o Rondelle e tente de novo."
LangString Unwritable ${LANG_PORTUGUESEBR} "Você não pode gravar nesta pasta. Escolha uma das suas."
LangString TooOld ${LANG_PORTUGUESEBR} "O Rondelle precisa do Windows 10 ou mais recente, de 64 bits."
LangString Deck ${LANG_PORTUGUESEBR} "Baralho do Rondelle"

!insertmacro MUI_LANGUAGE Japanese
LangString Welcome ${LANG_JAPANESE} "Rondelleは、自分の画像や言葉から、印刷できるカードゲームを作ります。"
LangString WelcomeDetail ${LANG_JAPANESE} "現在のユーザーにだけインストールされます。以前のRondelleは置き換えられますが、デッキはそのまま残ります。"
LangString DecksStay ${LANG_JAPANESE} "このフォルダーからRondelleを削除します。デッキは、どこに保存したものも残ります。"
LangString StillRunning ${LANG_JAPANESE} "Rondelleがまだ開いています。デッキを保存してRondelleを閉じてから、もう一度お試しください。"
LangString Unwritable ${LANG_JAPANESE} "このフォルダーには書き込めません。自分のフォルダーを選んでください。"
LangString TooOld ${LANG_JAPANESE} "Rondelleには64ビット版のWindows 10以降が必要です。"
LangString Deck ${LANG_JAPANESE} "Rondelleのデッキ"
